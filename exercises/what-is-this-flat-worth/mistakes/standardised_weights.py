"""Your weights are for standardised features, so they give the effect of one deviation, not of one
room or one mile. Least squares needs no scaling: fit the features as they are given.
"""

from statistics import fmean, pstdev


def z_scores(column):
    mean, deviation = fmean(column), pstdev(column)
    return [(x - mean) / deviation for x in column]


def fit_linear(X, y):
    return least_squares([[1] * len(X), *map(z_scores, zip(*X))], y)
