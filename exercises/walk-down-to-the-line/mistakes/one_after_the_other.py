"""You move the intercept, and then use the new intercept to find the slope's tilt. Both tilts
belong to the same spot, so work out the two before you move either."""


def descend(xs, ys, rate, steps):
    a = b = 0
    for _ in range(steps):
        a -= rate * gradient(a, b, xs, ys)[0]
        b -= rate * gradient(a, b, xs, ys)[1]
    return a, b
