import numpy as np


def oddest_bill(X, y):
    X, y = X - np.mean(X, axis=0), y - np.mean(y)
    misses = y - X @ np.linalg.solve(X.T @ X, X.T @ y)
    return max(enumerate(misses.tolist()), key=lambda pair: pair[1] ** 2)
