def unscale(a, b, x_stats, y_stats):
    """The line's intercept and slope, in the original units."""
    # Your code here.
