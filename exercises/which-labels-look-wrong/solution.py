import math


def nearest_other(i, X):
    """The position of the row nearest to row i, apart from itself."""

    def distance(j):
        return math.dist(X[i], X[j])

    return min((j for j in range(len(X)) if j != i), key=distance)


def suspects(X, y):
    """The positions of the examples whose nearest neighbour has another label."""
    return [i for i in range(len(X)) if y[nearest_other(i, X)] != y[i]]
