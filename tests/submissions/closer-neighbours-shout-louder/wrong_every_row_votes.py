from collections import defaultdict
from math import dist


def weighted_vote(query, X, y, k):
    totals = defaultdict(float)
    for x, label in zip(X, y):
        if x == query:
            return label
        totals[label] += 1 / dist(query, x)
    return max(totals, key=totals.get)
