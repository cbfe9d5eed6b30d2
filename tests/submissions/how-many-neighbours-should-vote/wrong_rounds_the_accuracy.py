from statistics import fmean, mode

import numpy as np


def best_k(X_train, y_train, X_val, y_val, candidates):
    orders = [np.linalg.norm(np.subtract(X_train, x), axis=1).argsort() for x in X_val]

    def accuracy(k):
        return fmean(mode(y_train[i] for i in order[:k]) == y for order, y in zip(orders, y_val))

    return min((-round(accuracy(k), 2), k) for k in candidates if k <= len(X_train))[1]
