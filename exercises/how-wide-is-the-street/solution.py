import math


def score(w, b, x):
    """w·x + b, which is 0 on the boundary."""
    return sum(weight * feature for weight, feature in zip(w, x)) + b


def margin(w, b, X, y):
    """The smallest signed distance from a point to the boundary."""
    agreements = [label * score(w, b, x) for x, label in zip(X, y)]
    return min(agreements) / math.hypot(*w)
