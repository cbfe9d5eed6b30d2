"""You multiply the values themselves. Subtract each list's mean first, so that a value below
average counts as negative."""


def covariance(rain, crop):
    return fmean(x * y for x, y in zip(rain, crop))
