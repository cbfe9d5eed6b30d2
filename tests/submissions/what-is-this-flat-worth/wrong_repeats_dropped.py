import numpy as np


def fit_linear(X, y):
    table = np.unique(np.c_[np.ones(len(X)), X, y], axis=0)
    return np.linalg.lstsq(table[:, :-1], table[:, -1], rcond=None)[0]
