import numpy as np


def try_rates(xs, ys, rates, steps):
    X = np.column_stack([np.ones(len(xs)), xs])
    y = np.array(ys)[:, None]
    W = np.zeros((2, len(rates)))
    for _ in range(steps):
        W -= 2 / len(xs) * (X.T @ (X @ W - y)) * rates
    losses = ((X @ W - y) ** 2).mean(axis=0)
    return rates[losses.argmin()], losses.min()
