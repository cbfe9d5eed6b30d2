import numpy as np


def gram(X, Z, kernel, gamma, degree, coef0):
    if kernel == "rbf":
        return np.exp(-gamma * ((np.array(X)[:, None] - Z) ** 2).sum(2))
    inner = gamma * np.inner(X, Z) + (coef0 or 1)
    return inner**degree if kernel == "poly" else np.tanh(inner)
