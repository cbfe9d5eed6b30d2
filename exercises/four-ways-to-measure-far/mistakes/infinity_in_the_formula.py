"""An infinite p reaches your formula. There 1 / p is 0, and anything to the power 0 is 1. Treat
infinity as a case of its own, and test for it with ==, since `is` can miss it.
"""


def minkowski(x, z, p):
    return sum(gap**p for gap in gaps(x, z)) ** (1 / p)
