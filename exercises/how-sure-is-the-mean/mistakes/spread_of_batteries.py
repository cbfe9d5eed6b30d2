"""You return the standard deviation, which is how much single batteries vary. Their mean is
steadier than that, by the square root of their number."""


def mean_and_error(hours):
    return fmean(hours), stdev(hours)
