import math


def nearest_label(query, X, y):
    ds = [math.dist(query, r) for r in X]
    return y[ds.index(min(ds))] if min(ds) < 1000 else y[0]
