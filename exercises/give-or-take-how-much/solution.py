import math

import numpy as np


def residuals(X, y):
    """What the least-squares fit leaves of each value in y."""
    design = np.array([[1, *row] for row in X])
    return y - design @ np.linalg.lstsq(design, y)[0]


def noise(X, y):
    """An estimate of the standard deviation of the noise."""
    return math.sqrt(sum(residuals(X, y) ** 2) / (len(X) - len(X[0]) - 1))


def leftover(X, j):
    """The part of feature j that the other features cannot predict."""
    return residuals([row[:j] + row[j + 1 :] for row in X], [row[j] for row in X])


def standard_errors(X, y):
    """The standard error of each feature's coefficient."""
    return [noise(X, y) / math.hypot(*leftover(X, j)) for j in range(len(X[0]))]
