"""You divide the total by p, where you meant to take its p-th root. Python reads total ** 1 / p as
(total ** 1) / p, so the exponent needs brackets.
"""


def minkowski(x, z, p):
    if p == math.inf:
        return max(gaps(x, z))
    return sum(gap**p for gap in gaps(x, z)) ** 1 / p
