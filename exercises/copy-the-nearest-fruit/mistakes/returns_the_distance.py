"""You return the smallest distance. The prediction is the label of the fruit at that distance, so
keep track of which fruit it was."""


def nearest_label(query, X, y):
    return min(math.dist(query, row) for row in X)
