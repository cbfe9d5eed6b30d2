import math


def gaps(x, z):
    """How far apart the points are in each feature."""
    return [abs(a - b) for a, b in zip(x, z)]


def minkowski(x, z, p):
    """The Minkowski distance of order p between x and z."""
    if p == math.inf:
        return max(gaps(x, z))
    return sum(gap**p for gap in gaps(x, z)) ** (1 / p)
