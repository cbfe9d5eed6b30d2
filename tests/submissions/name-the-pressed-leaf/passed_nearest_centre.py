import numpy as np


def name_leaves(X_train, y_train, X_new):
    X, y, names = np.array(X_train), np.array(y_train), np.unique(y_train)
    centres = np.array([X[y == name].mean(axis=0) for name in names])
    return names[(((np.array(X_new)[:, None] - centres) / X.std(axis=0)) ** 2).sum(2).argmin(1)]
