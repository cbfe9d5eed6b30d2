import numpy as np


def scores(X, y):
    A = np.c_[np.ones(len(X)), X]
    fitted = A @ np.linalg.pinv(A) @ y
    noise = np.var(y - fitted, ddof=A.shape[1])
    return [np.corrcoef(fitted, y)[0, 1] ** 2, 1 - noise / np.var(y, ddof=1)]
