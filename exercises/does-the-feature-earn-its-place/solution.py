import numpy as np


def residuals(X, y):
    """What the least-squares fit leaves of each value in y."""
    design = np.array([[1, *row] for row in X])
    return y - design @ np.linalg.lstsq(design, y)[0]


def adjusted(score, n, p):
    """The score, less what p columns of junk would earn."""
    return 1 - (1 - score) * (n - 1) / (n - p - 1)


def scores(X, y):
    """R², and R² adjusted for the number of features."""
    score = 1 - sum(residuals(X, y) ** 2) / sum((y - np.mean(y)) ** 2)
    return score, adjusted(score, len(X), len(X[0]))
