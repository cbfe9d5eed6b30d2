"""Your error is a little too small, because your variance divides by n. These batteries are a
sample, so it should divide by n − 1."""

from statistics import pstdev


def mean_and_error(hours):
    return fmean(hours), pstdev(hours) / sqrt(len(hours))
