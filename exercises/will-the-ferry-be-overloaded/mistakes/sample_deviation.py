"""Your variance divides by one less than the number of weights. They are the whole population, so
divide by their number, as `pstdev` does."""

from statistics import stdev


def total_bell(weights, n):
    return NormalDist(n * fmean(weights), sqrt(n) * stdev(weights))
