"""Your weights are right, but the intercept comes last. It should come first, so the column of ones
belongs at the front.
"""


def fit_linear(X, y):
    return least_squares([*zip(*X), [1] * len(X)], y)
