"""Your RBF kernel uses the plain distance. It should use the squared distance."""


def rbf(x, z, gamma):
    return math.exp(-gamma * math.dist(x, z))
