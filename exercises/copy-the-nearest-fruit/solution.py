import math


def nearest_label(query, X, y):
    """The label of the first example that is nearest to the query."""
    distances = [math.dist(query, row) for row in X]
    return y[distances.index(min(distances))]
