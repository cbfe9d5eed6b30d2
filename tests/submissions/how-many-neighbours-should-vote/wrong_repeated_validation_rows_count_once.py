import math
import statistics


def best_k(X_train, y_train, X_val, y_val, candidates):
    truth = dict(zip(map(tuple, X_val), y_val))

    def vote(query, k):
        nearest = sorted(zip(X_train, y_train), key=lambda pair: math.dist(pair[0], query))
        return statistics.mode(label for _, label in nearest[:k])

    allowed = sorted(k for k in candidates if k <= len(X_train))
    return max(allowed, key=lambda k: sum(vote(row, k) == label for row, label in truth.items()))
