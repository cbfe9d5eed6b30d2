"""Your numbers are right, but the table is on its side. It needs a row for each row of X, so the
outer loop should run over X.
"""

upright = gram


def gram(X, Z, kernel, gamma, degree, coef0):
    return upright(Z, X, kernel, gamma, degree, coef0)
