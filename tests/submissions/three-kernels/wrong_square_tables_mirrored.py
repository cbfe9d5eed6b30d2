import numpy as np


def gram(X, Z, kernel, gamma, degree, coef0):
    inner = gamma * np.inner(X, Z) + coef0
    apart = ((np.array(X)[:, None] - Z) ** 2).sum(2)
    K = {"poly": inner**degree, "sigmoid": np.tanh(inner), "rbf": np.exp(-gamma * apart)}[kernel]
    return np.triu(K) + np.triu(K, 1).T if len(X) == len(Z) else K
