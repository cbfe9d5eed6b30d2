import math
from collections import Counter


def vote(query, X, y, k):
    """The winning label. Of equals, max keeps the nearest."""
    examples = sorted(zip(X, y), key=lambda e: math.dist(query, e[0]))
    votes = Counter(label for _, label in examples[:k])
    return max(votes, key=votes.get)


def hits(X_train, y_train, X_val, y_val, k):
    """How many validation rows get the right label."""
    said = [vote(x, X_train, y_train, k) for x in X_val]
    return sum(said[i] == label for i, label in enumerate(y_val))


def usable(candidates, n):
    """The candidates that n rows can supply, smallest first."""
    return sorted(k for k in candidates if k <= n)


def best_k(X_train, y_train, X_val, y_val, candidates):
    """The smallest candidate with the best validation accuracy."""
    ks = usable(candidates, len(X_train))
    score = {k: hits(X_train, y_train, X_val, y_val, k) for k in ks}
    return max(ks, key=score.get)
