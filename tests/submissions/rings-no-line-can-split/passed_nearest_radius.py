from math import hypot
from statistics import mean


def classify_rings(X_train, y_train, X_new):
    radius = [mean(hypot(*x) for x, y in zip(X_train, y_train) if y == kind) for kind in (0, 1)]
    return [int(abs(hypot(*x) - radius[1]) < abs(hypot(*x) - radius[0])) for x in X_new]
