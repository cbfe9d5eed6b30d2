"""You divide by n. The error shrinks more slowly than that: divide by the square root of n."""


def mean_and_error(hours):
    return fmean(hours), stdev(hours) / len(hours)
