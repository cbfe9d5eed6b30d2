from math import dist
from statistics import fmean, mode


def cross_validate(X, y, k, folds):
    rows = range(len(X) - len(X) % folds)
    near = [sorted((dist(X[i], X[j]), y[j]) for j in rows if (i - j) % folds)[:k] for i in rows]
    return fmean(mode(label for _, label in near[i]) == y[i] for i in rows)
