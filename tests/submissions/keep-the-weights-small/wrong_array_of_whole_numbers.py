import numpy as np


def fit_ridge(X, y, alpha):
    A = np.array([[1, *row] for row in X])
    G = A.T @ A
    for i in range(1, len(G)):
        G[i, i] += alpha
    return np.linalg.lstsq(G, A.T @ y, rcond=None)[0]
