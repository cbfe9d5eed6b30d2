import numpy as np


def fit_ridge(X, y, alpha):
    A = np.c_[np.ones(len(X)), X]
    return np.linalg.lstsq(A.T @ A + alpha * np.diag(A.var(0)), A.T @ y, rcond=None)[0]
