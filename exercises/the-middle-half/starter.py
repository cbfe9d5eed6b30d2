def quartiles(prices):
    """The medians of the lower half and of the upper half."""
    # Your code here.
