"""You put all of alpha in one tail. The test is two-sided, so use 1 − alpha / 2."""


def errors_apart(alpha, power):
    return NormalDist().inv_cdf(1 - alpha) + NormalDist().inv_cdf(power)
