import numpy as np


def residuals(X, y):
    """What the least-squares fit leaves of each value in y."""
    design = np.array([[1, *row] for row in X])
    return y - design @ np.linalg.lstsq(design, y)[0]


def vifs(X):
    """The variance inflation factor of each feature."""
    # Your code here.
