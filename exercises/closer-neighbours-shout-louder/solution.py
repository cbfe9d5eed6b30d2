import math
from collections import Counter


def nearest(query, X, y, k):
    """The (distance, label) of each of the k nearest rows."""
    distances = [math.dist(query, x) for x in X]
    return sorted(zip(distances, y))[:k]


def weight(distance):
    """How loud a neighbour is. Nothing outweighs an exact match."""
    return 1 / distance if distance > 0 else math.inf


def weighted_vote(query, X, y, k):
    """The label with the most weight among the k nearest rows."""
    totals = Counter()
    for distance, label in nearest(query, X, y, k):
        totals[label] += weight(distance)
    return max(totals, key=totals.get)
