import numpy as np


def suspects(X, y):
    X, y = np.array(X, dtype=float), np.array(y)
    distances = np.linalg.norm(X[:, None] - X, axis=2)
    np.fill_diagonal(distances, np.inf)
    return np.flatnonzero(y[distances.argmin(axis=1)] != y)
