"""You raise each difference to the power p with its sign still on. For p = 2 that does no harm, but
otherwise gaps in opposite directions cancel. Make every gap positive first.
"""


def minkowski(x, z, p):
    if p == math.inf:
        return max(gaps(x, z))
    return sum((a - b) ** p for a, b in zip(x, z)) ** (1 / p)
