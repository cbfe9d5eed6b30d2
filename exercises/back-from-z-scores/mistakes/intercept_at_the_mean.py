"""Your slope is right, but your intercept is the bill at the mean area. It should be the bill at an
area of 0, so follow the slope back from the mean."""

right_line = unscale


def unscale(a, b, x_stats, y_stats):
    intercept, slope = right_line(a, b, x_stats, y_stats)
    return intercept + slope * x_stats[0], slope
