"""You square the correlation. That scores the best possible line, and the owner's may be worse.
Measure the misses of the line that you are given."""

from statistics import correlation


def r_squared(degrees, sales, intercept, slope):
    return correlation(degrees, sales) ** 2
