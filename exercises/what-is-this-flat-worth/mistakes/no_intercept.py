"""You fit no intercept, so your list is one short and your plane is forced through the origin. Put
a 1 at the front of every row before you fit.
"""


def fit_linear(X, y):
    return least_squares(list(zip(*X)), y)
