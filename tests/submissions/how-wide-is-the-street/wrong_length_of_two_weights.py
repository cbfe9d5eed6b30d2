import math


def margin(w, b, X, y):
    return min(t * (sum(p * q for p, q in zip(w, x)) + b) for x, t in zip(X, y)) / math.hypot(
        *w[:2]
    )
