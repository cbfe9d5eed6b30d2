"""Your weights are right, but your intercept is the mean of the labels. That holds only for centred
features. If you centre them, take each weight times its feature's mean off the intercept
afterwards.
"""

uncentred = fit_ridge


def fit_ridge(X, y, alpha):
    return [sum(y) / len(y), *uncentred(X, y, alpha)[1:]]
