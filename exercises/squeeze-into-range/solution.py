def ranges_of(X):
    """The minimum and maximum of each feature."""
    return [(min(column), max(column)) for column in zip(*X)]


def share(x, least, most):
    """How far x is along the way from least to most, or 0 if they are equal."""
    return (x - least) / (most - least) if most > least else 0


def rescale(X_train, X_new, low, high):
    """The new rows, scaled so that each feature's training range runs from low to high."""
    ranges = ranges_of(X_train)
    return [[low + share(x, *ends) * (high - low) for x, ends in zip(row, ranges)] for row in X_new]
