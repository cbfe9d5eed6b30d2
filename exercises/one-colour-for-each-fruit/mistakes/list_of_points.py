"""You have the right numbers, but as one pair for each fruit. A chart wants two lists: all the
positions across, and then all the positions up."""

right_points = points_to_plot


def points_to_plot(X, y, label, across, up):
    return list(zip(*right_points(X, y, label, across, up)))
