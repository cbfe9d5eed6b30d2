import numpy as np


def gram(X, Z, kernel, gamma, degree, coef0):
    X, Z = np.array(X), np.array(Z)
    dots = X @ Z.T
    if kernel == "rbf":
        return np.exp(-gamma * ((X**2).sum(1)[:, None] - 2 * dots + (Z**2).sum(1)))
    return (
        np.tanh(gamma * dots + coef0) if kernel == "sigmoid" else (gamma * dots + coef0) ** degree
    )
