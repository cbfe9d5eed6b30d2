"""You return the residuals. Even the best fit has those. Go on to take their dot product with each
column."""


def leans(X, y, b):
    return residuals(X, y, b)
