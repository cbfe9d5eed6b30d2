def median_error(earnings):
    """The bootstrap standard error of the median."""
    # Your code here.
