import numpy as np


def fit_ridge(X, y, alpha):
    X, y, d = np.array(X), np.array(y), len(X[0])
    tall = np.vstack([X - X.mean(0), alpha**0.5 * np.eye(d)])
    w = np.linalg.lstsq(tall, np.r_[y - y.mean(), np.zeros(d)], rcond=None)[0]
    return (y.mean() - X.mean(0) @ w, *w)
