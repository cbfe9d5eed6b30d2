"""You average all the fruit, whatever its kind. Keep only the rows whose label is the one that was
asked for."""


def typical(X, y, label):
    return [column_mean(X, position) for position in range(len(X[0]))]
