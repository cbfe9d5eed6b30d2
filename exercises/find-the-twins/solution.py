import math
from itertools import combinations


def closest_pair(X):
    """The positions of the two rows that are closest together."""

    def distance(pair):
        i, j = pair
        return math.dist(X[i], X[j])

    return min(combinations(range(len(X)), 2), key=distance)
