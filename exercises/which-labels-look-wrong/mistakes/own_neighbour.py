"""You let each fruit be its own nearest neighbour, so it nearly always agrees. Leave the fruit
itself out of the search."""


def nearest_other(i, X):
    return min(range(len(X)), key=lambda j: math.dist(X[i], X[j]))
