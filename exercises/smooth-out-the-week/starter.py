def moving_means(visitors, width):
    """The mean of each run of width days, earliest first."""
    # Your code here.
