import numpy as np


def fit(X, y):
    """The least-squares coefficients, with the intercept first."""
    return np.linalg.lstsq([[1, *row] for row in X], y)[0]


def residuals(X, y):
    """Each bill, less its prediction."""
    intercept, *slopes = fit(X, y)
    return y - (intercept + np.array(X) @ slopes)


def oddest_bill(X, y):
    """The index and the residual of the bill furthest from the fit."""
    misses = residuals(X, y)
    index = np.argmax(abs(misses))
    return index, misses[index]
