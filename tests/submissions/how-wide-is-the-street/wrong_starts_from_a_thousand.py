import math


def margin(w, b, X, y):
    smallest = 1000
    for x, t in zip(X, y):
        smallest = min(smallest, t * (sum(p * q for p, q in zip(w, x)) + b) / math.hypot(*w))
    return smallest
