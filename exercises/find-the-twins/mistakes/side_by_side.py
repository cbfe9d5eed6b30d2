"""You compare each pear only with the next one in the list. The twins can be anywhere on the table,
so try every pair."""


def closest_pair(X):
    first = min(range(len(X) - 1), key=lambda i: math.dist(X[i], X[i + 1]))
    return first, first + 1
