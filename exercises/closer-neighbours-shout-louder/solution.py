import math
from collections import Counter


def nearest(query, X, y, k):
    """The (distance, label) of each of the k nearest rows."""
    return sorted((math.dist(query, x), label) for x, label in zip(X, y))[:k]


def weight(distance):
    """How loud a neighbour is. Nothing can outweigh an exact match."""
    return 1 / distance if distance > 0 else math.inf


def weighted_vote(query, X, y, k):
    """The label with the most weight among the k nearest rows, each weighing 1 / distance."""
    totals = Counter()
    for distance, label in nearest(query, X, y, k):
        totals[label] += weight(distance)
    return max(totals, key=totals.get)
