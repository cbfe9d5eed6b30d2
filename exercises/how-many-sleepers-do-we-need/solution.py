from math import ceil
from statistics import NormalDist


def errors_apart(alpha, power):
    """How many standard errors from 0 the effect has to be."""
    z = NormalDist().inv_cdf
    return z(1 - alpha / 2) + z(power)


def group_size(effect, sigma, alpha, power):
    """How many volunteers each of the two groups needs."""
    if not effect:
        raise ValueError("no trial can find an effect of 0")
    return ceil(2 * (errors_apart(alpha, power) * sigma / effect) ** 2)
