from random import Random
from statistics import median, stdev


def resample(values, rng):
    """As many values again, drawn with replacement."""
    return rng.choices(values, k=len(values))


def median_error(earnings):
    """The bootstrap standard error of the median."""
    rng = Random("gardeners")
    resamples = (resample(earnings, rng) for _ in range(2000))
    return stdev(map(median, resamples))
