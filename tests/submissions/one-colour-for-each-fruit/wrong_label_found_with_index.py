def points_to_plot(X, y, label, across, up):
    rows = [r for r, k in zip(X, y) if y[X.index(r)] == label]
    return [r[across] for r in rows], [r[up] for r in rows]
