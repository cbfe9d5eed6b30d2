"""You compare each pear with itself, and nothing can beat that distance of 0. Try only pairs of
different positions."""


def closest_pair(X):
    return 0, 0
