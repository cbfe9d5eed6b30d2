from statistics import fmean


def curve_gradient(a, b, c, xs, ys):
    """How fast the loss rises with a, with b and with c."""
    errors = [(x, a + b * x + c * x**2 - y) for x, y in zip(xs, ys)]
    return (
        2 * fmean(error for _, error in errors),
        2 * fmean(error * x for x, error in errors),
        2 * fmean(error * x**2 for x, error in errors),
    )
