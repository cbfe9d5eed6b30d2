import math


def margin(w, b, X, y):
    signed = [t * (sum(p * q for p, q in zip(w, x)) + b) for x, t in zip(X, y)]
    return max(0, min(signed)) / math.hypot(*w)
