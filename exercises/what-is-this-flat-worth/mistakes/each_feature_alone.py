"""You fit a separate line to each feature. When two features rise together, each then takes the
credit for the other's effect. Solve for all the weights at once, with the normal equations.
"""

from statistics import fmean, linear_regression


def fit_linear(X, y):
    slopes = [linear_regression(column, y).slope for column in zip(*X)]
    return [fmean(y) - dot(slopes, map(fmean, zip(*X))), *slopes]
