def dot(u, v):
    """The sum of the products, item by item."""
    return sum(p * q for p, q in zip(u, v))


def residuals(X, y, b):
    """Each actual value, less its prediction."""
    return [actual - dot(row, b) for row, actual in zip(X, y)]


def leans(X, y, b):
    """The dot product of each column with the residuals."""
    misses = residuals(X, y, b)
    return [dot(column, misses) for column in zip(*X)]
