from math import hypot
from statistics import mean


def classify_rings(X_train, y_train, X_new):
    between = mean(hypot(*x) for x in X_train)
    return [int(hypot(*x) < between) for x in X_new]
