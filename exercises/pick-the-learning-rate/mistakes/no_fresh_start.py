"""Each rate carries on from where the one before it stopped, so the trial is not fair. Set the
intercept and the slope back to 0 for every rate."""


def try_rates(xs, ys, rates, steps):
    a = b = 0
    losses = {}
    for rate in rates:
        for _ in range(steps):
            here = errors(a, b, xs, ys)
            a -= rate * 2 * fmean(error for _, error in here)
            b -= rate * 2 * fmean(error * x for x, error in here)
        losses[rate] = fmean(error**2 for _, error in errors(a, b, xs, ys))
    best = min(losses, key=losses.get)
    return best, losses[best]
