import math
from collections import Counter
from statistics import fmean, pstdev


def z_scores(row, stats):
    """One row, scaled by each feature's mean and deviation."""
    return [(x - mean) / sd for x, (mean, sd) in zip(row, stats)]


def standardised(rows, X_train):
    """The rows as z-scores, by the training rows' statistics."""
    columns = zip(*X_train)
    stats = [(fmean(column), pstdev(column)) for column in columns]
    return [z_scores(row, stats) for row in rows]


def vote(query, X, y, k=7):
    """The commonest label of the k nearest rows."""
    examples = sorted(zip(X, y), key=lambda e: math.dist(query, e[0]))
    votes = Counter(label for _, label in examples[:k])
    return max(votes, key=votes.get)


def name_leaves(X_train, y_train, X_new):
    """The name of the tree that each new leaf came from."""
    scaled = standardised(X_train, X_train)
    leaves = standardised(X_new, X_train)
    return [vote(leaf, scaled, y_train) for leaf in leaves]
