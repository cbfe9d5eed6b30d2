"""You average the sizes of the misses, which is the mean absolute error. For the mean squared
error, square each miss first, so that a large one counts for much more than a small one."""


def mse(line, xs, ys):
    intercept, slope = line
    return fmean(abs(intercept + slope * x - y) for x, y in zip(xs, ys))
