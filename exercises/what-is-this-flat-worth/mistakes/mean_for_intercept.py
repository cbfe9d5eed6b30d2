"""Your intercept is the mean price. That is the prediction for an average flat, but w0 is the
prediction where every feature is 0. If you centre the features, take each weight times its
feature's mean off the intercept afterwards.
"""

from statistics import fmean


def fit_linear(X, y):
    return [fmean(y), *least_squares([[1] * len(X), *zip(*X)], y)[1:]]
