def ranges_of(X):
    """The minimum and maximum of each feature."""
    return [(min(column), max(column)) for column in zip(*X)]


def share(x, least, most):
    """How far x is from least towards most; 0 if they are equal."""
    return (x - least) / (most - least) if most > least else 0


def rescale(X_train, X_new, low, high):
    """The new rows, with training ranges mapped to low and high."""
    ranges = ranges_of(X_train)

    def rescaled(row):
        shares = [share(x, *ends) for x, ends in zip(row, ranges)]
        return [low + each * (high - low) for each in shares]

    return [rescaled(row) for row in X_new]
