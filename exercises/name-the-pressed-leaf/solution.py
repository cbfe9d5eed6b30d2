import math
from collections import Counter
from statistics import fmean, pstdev


def standardised(rows, X_train):
    """The rows as z-scores, by the statistics of the training rows."""
    stats = [(fmean(column), pstdev(column)) for column in zip(*X_train)]
    return [[(x - mean) / deviation for x, (mean, deviation) in zip(row, stats)] for row in rows]


def vote(query, X, y, k=7):
    """The commonest label of the k nearest rows."""
    examples = sorted(zip(X, y), key=lambda example: math.dist(query, example[0]))
    votes = Counter(label for _, label in examples[:k])
    return max(votes, key=votes.get)


def name_leaves(X_train, y_train, X_new):
    """The name of the tree that each new leaf came from."""
    scaled = standardised(X_train, X_train)
    return [vote(leaf, scaled, y_train) for leaf in standardised(X_new, X_train)]
