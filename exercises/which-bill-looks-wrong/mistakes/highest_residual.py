"""You pick the highest residual, so you miss a bill that is far too low. Compare their distances
from 0."""


def oddest_bill(X, y):
    misses = residuals(X, y)
    return np.argmax(misses), max(misses)
