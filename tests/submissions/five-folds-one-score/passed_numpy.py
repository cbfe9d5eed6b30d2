from statistics import mode

import numpy as np


def cross_validate(X, y, k, folds):
    X, y, fold = np.array(X), np.array(y), np.arange(len(y)) % folds
    distances = np.linalg.norm(X[:, None] - X, axis=2)
    distances[fold[:, None] == fold] = np.inf
    right = np.array([mode(y[row.argsort()[:k]]) for row in distances]) == y
    return np.mean([right[fold == f].mean() for f in range(folds)])
