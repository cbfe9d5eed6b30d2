"""Your penalty is too strong by a factor of the number of rows. That comes from adding it to the
mean of the squared residuals. The RSS is their sum.
"""

summed = fit_ridge


def fit_ridge(X, y, alpha):
    return summed(X, y, alpha * len(X))
