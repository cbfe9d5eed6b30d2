import math
from collections import Counter


def vote(query, X, y, k):
    """The commonest label of the k nearest rows. Of equals, max keeps the first: the nearest."""
    examples = sorted(zip(X, y), key=lambda example: math.dist(query, example[0]))
    votes = Counter(label for _, label in examples[:k])
    return max(votes, key=votes.get)


def hits(X_train, y_train, X_val, y_val, k):
    """How many validation rows get the right label."""
    return sum(vote(x, X_train, y_train, k) == label for x, label in zip(X_val, y_val))


def usable(candidates, n):
    """The candidates that n training rows can supply, smallest first."""
    return sorted(k for k in candidates if k <= n)


def best_k(X_train, y_train, X_val, y_val, candidates):
    """The candidate with the best validation accuracy; of equals, the smallest."""
    ks = usable(candidates, len(X_train))
    return max(ks, key=lambda k: hits(X_train, y_train, X_val, y_val, k))
