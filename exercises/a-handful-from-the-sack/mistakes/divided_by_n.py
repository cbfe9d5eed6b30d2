"""You divide by n, which gives the variance of the handful itself. As an estimate for the sack,
that is too small on average. Divide by n − 1."""

right_variance = sack_variance


def sack_variance(grams):
    return right_variance(grams) * (len(grams) - 1) / len(grams)
