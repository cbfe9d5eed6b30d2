"""Your samples never have the same house twice. The picks are independent, so they can."""

from itertools import combinations


def every_sample(rents, n):
    return combinations(rents, n)
