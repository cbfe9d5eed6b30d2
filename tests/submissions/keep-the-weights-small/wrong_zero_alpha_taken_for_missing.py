import numpy as np


def fit_ridge(X, y, alpha):
    A = np.c_[np.ones(len(X)), X]
    return np.linalg.solve(A.T @ A + np.diag([0] + [alpha or 1] * len(X[0])), A.T @ y)
