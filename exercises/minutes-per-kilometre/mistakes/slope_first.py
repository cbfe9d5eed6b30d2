"""You have the right two numbers in the wrong order. The intercept comes first, then the slope."""

right_line = fit_line


def fit_line(km, minutes):
    intercept, slope = right_line(km, minutes)
    return slope, intercept
