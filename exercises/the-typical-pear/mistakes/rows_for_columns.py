"""You take the mean of each row, which mixes one fruit's width with its height. Take the mean of
each column: the same feature, from every fruit with the label."""


def typical(X, y, label):
    return [sum(row) / len(row) for row, kind in zip(X, y) if kind == label]
