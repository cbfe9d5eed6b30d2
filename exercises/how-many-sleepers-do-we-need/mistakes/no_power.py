"""You leave out the z for power. A trial of that size finds the effect only half of the time."""


def errors_apart(alpha, power):
    return NormalDist().inv_cdf(1 - alpha / 2)
