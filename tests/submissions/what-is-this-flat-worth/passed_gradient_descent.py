import numpy as np


def fit_linear(X, y):
    X, y = np.array(X, float), np.array(y, float)
    Z = (X - X.mean(0)) / X.std(0)
    w = np.zeros(X.shape[1])
    for _ in range(20_000):
        slope = Z.T @ (Z @ w - (y - y.mean())) / len(X)
        w -= slope / len(w)
        if abs(slope).max() < 1e-11:
            break
    w /= X.std(0)
    return [y.mean() - w @ X.mean(0), *w]
