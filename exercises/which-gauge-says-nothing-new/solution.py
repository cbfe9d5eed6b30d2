import numpy as np


def residuals(X, y):
    """What the least-squares fit leaves of each value in y."""
    design = np.array([[1, *row] for row in X])
    return y - design @ np.linalg.lstsq(design, y)[0]


def r_squared(X, y):
    """The share of the variance in y that the fit removes."""
    return 1 - sum(residuals(X, y) ** 2) / sum((y - np.mean(y)) ** 2)


def vifs(X):
    """The variance inflation factor of each feature."""
    factors = []
    for j, column in enumerate(zip(*X)):
        others = [row[:j] + row[j + 1 :] for row in X]
        factors.append(1 / (1 - r_squared(others, column)))
    return factors
