"""Your sign is reversed. A residual is the bill less the prediction."""

right_residuals = residuals


def residuals(X, y):
    return -right_residuals(X, y)
