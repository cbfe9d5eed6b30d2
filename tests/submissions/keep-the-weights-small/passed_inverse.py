import numpy as np


def fit_ridge(X, y, alpha):
    A = np.c_[np.ones(len(X)), X]
    return np.linalg.inv(A.T @ A + np.diag([0] + [alpha] * len(X[0]))) @ A.T @ y
