"""Your slope is right, but your intercept is still the line's height at a z-score of 0, which is
the mean of x. Follow the slope back from there to x = 0."""

right_line = scaled_descent


def scaled_descent(xs, ys, rate, steps):
    intercept, slope = right_line(xs, ys, rate, steps)
    return intercept + slope * fmean(xs), slope
