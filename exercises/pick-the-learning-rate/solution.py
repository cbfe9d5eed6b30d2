from statistics import fmean


def errors(a, b, xs, ys):
    """Each x, with how far the line passes above its example."""
    return [(x, a + b * x - y) for x, y in zip(xs, ys)]


def final_loss(xs, ys, rate, steps):
    """The mean squared error after this many steps from (0, 0)."""
    a = b = 0
    for _ in range(steps):
        here = errors(a, b, xs, ys)
        a -= rate * 2 * fmean(error for _, error in here)
        b -= rate * 2 * fmean(error * x for x, error in here)
    return fmean(error**2 for _, error in errors(a, b, xs, ys))


def try_rates(xs, ys, rates, steps):
    """The rate that reaches the lowest loss, and that loss."""
    losses = {rate: final_loss(xs, ys, rate, steps) for rate in rates}
    best = min(losses, key=losses.get)
    return best, losses[best]
