import numpy as np


def leans(X, y, b):
    X = np.array(X)
    return X.T @ y - X.T @ X @ b
