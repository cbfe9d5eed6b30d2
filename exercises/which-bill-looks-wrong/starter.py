import numpy as np


def fit(X, y):
    """The least-squares coefficients, with the intercept first."""
    return np.linalg.lstsq([[1, *row] for row in X], y)[0]


def oddest_bill(X, y):
    """The index and the residual of the bill furthest from the fit."""
    # Your code here.
