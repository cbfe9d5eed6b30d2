from math import sqrt
from statistics import NormalDist, fmean, pstdev


def total_bell(weights, n):
    """The normal distribution that the total of n draws is close to."""
    return NormalDist(n * fmean(weights), sqrt(n) * pstdev(weights))


def chance_of_overload(weights, n, limit):
    """Roughly how likely n vehicles are to weigh more than the limit."""
    return 1 - total_bell(weights, n).cdf(limit)
