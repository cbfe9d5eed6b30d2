"""Your adjusted score is too high. You divide by n − p, but the intercept was fitted too, so take
off one more."""

right_adjusted = adjusted


def adjusted(score, n, p):
    return right_adjusted(score, n, p - 1)
