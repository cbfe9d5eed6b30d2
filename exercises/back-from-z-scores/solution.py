def unscale(a, b, x_stats, y_stats):
    """The line's intercept and slope, in the original units."""
    x_mean, x_deviation = x_stats
    y_mean, y_deviation = y_stats
    slope = b * y_deviation / x_deviation
    height_at_mean = y_mean + a * y_deviation
    return height_at_mean - slope * x_mean, slope
