from fractions import Fraction
from math import dist


def cross_validate(X, y, k, folds):
    total = Fraction(0)
    for i, x in enumerate(X):
        others = sorted((dist(x, X[j]), y[j]) for j in range(len(X)) if (i - j) % folds)
        voters = [label for _, label in others[:k]]
        if max(voters, key=voters.count) == y[i]:
            total += Fraction(1, folds * len(X[i % folds :: folds]))
    return total
