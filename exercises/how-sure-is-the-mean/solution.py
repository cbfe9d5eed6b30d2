from math import sqrt
from statistics import fmean, stdev


def mean_and_error(hours):
    """The sample's mean, and the standard error of that mean."""
    return fmean(hours), stdev(hours) / sqrt(len(hours))
