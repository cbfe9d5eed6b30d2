"""Your signs are reversed. A residual is the actual price less the prediction."""


def residuals(X, y, b):
    return [dot(row, b) - actual for row, actual in zip(X, y)]
