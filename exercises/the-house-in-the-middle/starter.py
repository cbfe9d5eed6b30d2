def median_price(prices):
    """The middle price, or the mean of the middle two."""
    # Your code here.
