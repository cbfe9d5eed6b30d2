"""Your slope is right, but your intercept is the mean time. That is the line's height at the mean
distance. The intercept is its height at 0 km, so follow the slope back from there."""

right_line = fit_line


def fit_line(km, minutes):
    return fmean(minutes), right_line(km, minutes)[1]
