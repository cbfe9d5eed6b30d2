def points_to_plot(X, y, label, across, up):
    """The lists xs and ys for the examples with this label."""
    rows = [row for row, kind in zip(X, y) if kind == label]
    return [row[across] for row in rows], [row[up] for row in rows]
