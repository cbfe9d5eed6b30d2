from math import sqrt
from statistics import fmean, variance


def squared_error(values):
    """The squared standard error of the mean."""
    return variance(values) / len(values)


def welch(a, b):
    """Welch's t statistic, and its degrees of freedom."""
    va, vb = squared_error(a), squared_error(b)
    t = (fmean(a) - fmean(b)) / sqrt(va + vb)
    parts = va**2 / (len(a) - 1) + vb**2 / (len(b) - 1)
    return t, (va + vb) ** 2 / parts
