def column_mean(rows, position):
    """The mean of one feature."""
    return sum(row[position] for row in rows) / len(rows)


def typical(X, y, label):
    """Each feature's mean, among the examples with this label."""
    rows = [row for row, kind in zip(X, y) if kind == label]
    positions = range(len(X[0]))
    return [column_mean(rows, position) for position in positions]
