import numpy as np


def fit_linear(X, y):
    A = np.array([[1, *row] for row in X])
    return list(np.linalg.pinv(A.T @ A) @ A.T @ y)
