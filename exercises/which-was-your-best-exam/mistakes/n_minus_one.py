"""Your z-score is a little too near 0, because your standard deviation divides by n − 1. You have
the whole class, so divide by n."""

from statistics import stdev


def z_score(value, values):
    return (value - fmean(values)) / stdev(values)
