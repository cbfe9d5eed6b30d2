from statistics import fmean


def gradient(a, b, xs, ys):
    """How fast the mean squared error rises with a, and with b."""
    errors = [(x, a + b * x - y) for x, y in zip(xs, ys)]
    tilt_a = 2 * fmean(error for _, error in errors)
    tilt_b = 2 * fmean(error * x for x, error in errors)
    return tilt_a, tilt_b


def descend(xs, ys, rate, steps):
    """The intercept and slope after this many steps from (0, 0)."""
    a = b = 0
    for _ in range(steps):
        tilt_a, tilt_b = gradient(a, b, xs, ys)
        a, b = a - rate * tilt_a, b - rate * tilt_b
    return a, b
