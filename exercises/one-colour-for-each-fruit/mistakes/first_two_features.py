"""You always use features 0 and 1. The arguments across and up say which two to use."""

right_points = points_to_plot


def points_to_plot(X, y, label, across, up):
    return right_points(X, y, label, 0, 1)
