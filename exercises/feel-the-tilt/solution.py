from statistics import fmean


def curve_gradient(a, b, c, xs, ys):
    """How fast the mean squared error rises with a, with b and with c."""
    errors = [(x, a + b * x + c * x**2 - y) for x, y in zip(xs, ys)]
    return tuple(2 * fmean(error * x**power for x, error in errors) for power in (0, 1, 2))
