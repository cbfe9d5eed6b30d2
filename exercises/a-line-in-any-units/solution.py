from statistics import fmean, pstdev


def descend(xs, ys, rate, steps):
    """The intercept and slope after this many steps from (0, 0)."""
    a = b = 0
    for _ in range(steps):
        errors = [(x, a + b * x - y) for x, y in zip(xs, ys)]
        a -= rate * 2 * fmean(error for _, error in errors)
        b -= rate * 2 * fmean(error * x for x, error in errors)
    return a, b


def scaled_descent(xs, ys, rate, steps):
    """The line found on z-scores, in the original units."""
    mean, deviation = fmean(xs), pstdev(xs)
    zs = [(x - mean) / deviation for x in xs]
    a, b = descend(zs, ys, rate, steps)
    slope = b / deviation
    return a - slope * mean, slope
