from statistics import fmean


def fit_line(xs, ys):
    """The intercept and slope of the least-squares line."""
    x_mean, y_mean = fmean(xs), fmean(ys)
    days = zip(xs, ys)
    covariance = fmean((x - x_mean) * (y - y_mean) for x, y in days)
    variance = fmean((x - x_mean) ** 2 for x in xs)
    slope = covariance / variance
    return y_mean - slope * x_mean, slope


def mse(line, xs, ys):
    """The mean squared error of a line's predictions."""
    intercept, slope = line
    misses = [intercept + slope * x - y for x, y in zip(xs, ys)]
    return fmean(miss**2 for miss in misses)


def line_vs_guess(x_train, y_train, x_test, y_test):
    """The test MSE of the line, and of the training mean."""
    line = fit_line(x_train, y_train)
    guess = fmean(y_train), 0  # A flat line.
    return mse(line, x_test, y_test), mse(guess, x_test, y_test)
