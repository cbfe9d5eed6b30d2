import math


def margin(w, b, X, y):
    smallest = None
    for x, t in zip(X, y):
        distance = t * (sum(p * q for p, q in zip(w, x)) + b) / math.hypot(*w)
        if not smallest or distance < smallest:
            smallest = distance
    return smallest
