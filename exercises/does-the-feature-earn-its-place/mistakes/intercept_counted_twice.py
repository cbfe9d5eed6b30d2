"""Your adjusted score is too low. p is the number of features, without the column of ones: the
formula already takes off 1 for the intercept."""

right_adjusted = adjusted


def adjusted(score, n, p):
    return right_adjusted(score, n, p + 1)
