import math


def nearest_other(i, X):
    """The position of the row nearest to row i, apart from itself."""

    def distance(j):
        return math.dist(X[i], X[j])

    return min((j for j in range(len(X)) if j != i), key=distance)


def suspects(X, y):
    """The positions of examples whose nearest neighbour disagrees."""
    nearest = [nearest_other(i, X) for i in range(len(X))]
    return [i for i, j in enumerate(nearest) if y[j] != y[i]]
