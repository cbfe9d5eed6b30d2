"""You return the line for the z-scores. The caller has raw distances, so convert both the slope and
the intercept back to their units."""


def scaled_descent(xs, ys, rate, steps):
    mean, deviation = fmean(xs), pstdev(xs)
    return descend([(x - mean) / deviation for x in xs], ys, rate, steps)
