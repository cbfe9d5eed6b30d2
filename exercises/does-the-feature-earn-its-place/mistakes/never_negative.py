"""You stop the adjusted score at 0. It is negative when the features do worse than junk does on
average, so return it as it is."""

right_adjusted = adjusted


def adjusted(score, n, p):
    return max(0, right_adjusted(score, n, p))
