from statistics import mode

import numpy as np


def best_k(X_train, y_train, X_val, y_val, candidates):
    squares = ((np.array(X_val)[:, None] - np.array(X_train)) ** 2).sum(axis=2)
    voters = np.array(y_train)[squares.argsort(axis=1)]
    ks = np.sort([k for k in candidates if k <= len(X_train)])
    scores = [np.mean(np.array([mode(row[:k]) for row in voters]) == y_val) for k in ks]
    return ks[np.argmax(scores)]
