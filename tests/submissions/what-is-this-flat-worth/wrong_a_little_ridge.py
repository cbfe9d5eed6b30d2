import numpy as np


def fit_linear(X, y):
    A = np.c_[np.ones(len(X)), X]
    return np.linalg.solve(A.T @ A + 1e-4 * np.eye(A.shape[1]), A.T @ y)
