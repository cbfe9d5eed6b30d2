from statistics import linear_regression


def fit_line(km, minutes):
    # Its StatisticsError is a ValueError.
    slope, intercept = linear_regression(km, minutes)
    return intercept, slope
