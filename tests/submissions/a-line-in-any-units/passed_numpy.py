import numpy as np


def scaled_descent(xs, ys, rate, steps):
    x, y = np.array(xs), np.array(ys)
    z = (x - x.mean()) / x.std()
    w = np.zeros(2)
    for _ in range(steps):
        residual = y - w[0] - w[1] * z
        w += 2 * rate * np.array([residual.mean(), (residual * z).mean()])
    return w[0] - w[1] * x.mean() / x.std(), w[1] / x.std()
