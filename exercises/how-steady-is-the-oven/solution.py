from math import sqrt
from statistics import fmean


def spread(degrees):
    """The variance of the readings, and their standard deviation."""
    mean = fmean(degrees)
    variance = fmean((reading - mean) ** 2 for reading in degrees)
    return variance, sqrt(variance)
