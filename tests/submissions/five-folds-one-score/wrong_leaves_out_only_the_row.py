from math import dist
from statistics import fmean, mode


def cross_validate(X, y, k, folds):
    def is_right(i):
        others = sorted((j for j in range(len(X)) if j != i), key=lambda j: dist(X[i], X[j]))
        return mode(y[j] for j in others[:k]) == y[i]

    return fmean(fmean(map(is_right, range(fold, len(X), folds))) for fold in range(folds))
