"""You add alpha to every item of XᵀX, as numpy does when you add a number to a matrix. It belongs
only on the diagonal, and not in the intercept's place.
"""


def fit_ridge(X, y, alpha):
    A, b = normal_equations(X, y)
    return solve([[value + alpha for value in row] for row in A], b)
