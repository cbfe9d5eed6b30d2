"""You add up the gaps to the power p, and stop there. Take the p-th root of the total, to bring it
back to the units of the gaps.
"""


def minkowski(x, z, p):
    if p == math.inf:
        return max(gaps(x, z))
    return sum(gap**p for gap in gaps(x, z))
