import numpy as np


def fit(X, y):
    """The least-squares coefficients, with the intercept first."""
    return np.linalg.lstsq([[1, *row] for row in X], y)[0]


def crude_and_adjusted(lessons, background, lengths):
    """The coefficient of lessons, without and with the background."""
    alone = [[count] for count in lessons]
    together = [[count, *row] for count, row in zip(lessons, background)]
    return fit(alone, lengths)[1], fit(together, lengths)[1]
