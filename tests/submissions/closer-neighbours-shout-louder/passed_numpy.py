import numpy as np


def weighted_vote(query, X, y, k):
    distances = np.linalg.norm(np.array(X) - query, axis=1)
    if np.isclose(distances.min(), 0):
        return y[distances.argmin()]
    near = distances.argsort()[:k]
    names, codes = np.unique(np.array(y)[near], return_inverse=True)
    return names[np.bincount(codes, weights=1 / distances[near]).argmax()]
