def spread(degrees):
    """The variance of the readings, and their standard deviation."""
    # Your code here.
