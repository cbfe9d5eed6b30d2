def r_squared(degrees, sales, intercept, slope):
    """The share of the variance in sales that this line removes."""
    # Your code here.
