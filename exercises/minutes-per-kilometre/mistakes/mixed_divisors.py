"""Your slope is a little too steep: the covariance is divided by n − 1, but the variance by n.
Either will do, so long as both use the same. In numpy, `cov` and `var` differ in just this way."""

right_line = fit_line


def fit_line(km, minutes):
    slope = right_line(km, minutes)[1] * len(km) / (len(km) - 1)
    return fmean(minutes) - slope * fmean(km), slope
