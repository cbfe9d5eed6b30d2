import numpy as np


def descend(xs, ys, rate, steps):
    X = np.column_stack([np.ones(len(xs)), xs])
    w = np.zeros(2)
    for _ in range(steps):
        w += 2 * rate / len(xs) * X.T @ (ys - X @ w)
    return w
