import numpy as np


def typical(X, y, label):
    return np.array(X)[np.array(y) == label].mean(axis=0)
