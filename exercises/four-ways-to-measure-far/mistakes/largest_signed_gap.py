"""When p is infinite, you take the largest difference with its sign still on, so a long way in the
negative direction is overlooked. Make every gap positive before you take the largest.
"""


def minkowski(x, z, p):
    if p == math.inf:
        return max(a - b for a, b in zip(x, z))
    return sum(gap**p for gap in gaps(x, z)) ** (1 / p)
