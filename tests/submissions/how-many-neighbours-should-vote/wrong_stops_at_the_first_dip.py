from math import dist
from statistics import mode


def best_k(X_train, y_train, X_val, y_val, candidates):
    polls = [
        [y for _, y in sorted((dist(v, x), y) for x, y in zip(X_train, y_train))] for v in X_val
    ]
    best, most = None, -1
    for k in sorted(candidates):
        right = sum(mode(poll[:k]) == y for poll, y in zip(polls, y_val))
        if right < most or k > len(X_train):
            break
        if right > most:
            best, most = k, right
    return best
