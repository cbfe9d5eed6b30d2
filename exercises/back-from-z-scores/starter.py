def unscale(a, b, x_stats, y_stats):
    """The intercept and slope, in the original units, of a line between z-scores."""
    # Your code here.
