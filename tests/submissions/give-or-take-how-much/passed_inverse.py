import numpy as np


def standard_errors(X, y):
    A = np.c_[np.ones(len(X)), X]
    inverse = np.linalg.inv(A.T @ A)
    misses = y - A @ inverse @ A.T @ y
    return np.sqrt(np.diag(inverse) * (misses @ misses) / (len(A) - len(inverse)))[1:]
