import math


def dot(x, z):
    """The sum of the products, item by item."""
    return sum(a * b for a, b in zip(x, z))


def poly(x, z, gamma, degree, coef0):
    """The polynomial kernel, which grows without limit."""
    return (gamma * dot(x, z) + coef0) ** degree


def rbf(x, z, gamma):
    """A bump: 1 where the points meet, fading with distance."""
    return math.exp(-gamma * math.dist(x, z) ** 2)


def sigmoid(x, z, gamma, coef0):
    """A smooth step from -1 to 1."""
    return math.tanh(gamma * dot(x, z) + coef0)


def gram(X, Z, kernel, gamma, degree, coef0):
    """Every pair's kernel: X gives the rows, and Z the columns."""
    likeness = {
        "poly": lambda x, z: poly(x, z, gamma, degree, coef0),
        "rbf": lambda x, z: rbf(x, z, gamma),
        "sigmoid": lambda x, z: sigmoid(x, z, gamma, coef0),
    }[kernel]
    return [[likeness(x, z) for z in Z] for x in X]
