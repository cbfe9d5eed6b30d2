import numpy as np


def vifs(X):
    return np.diag(np.linalg.inv(np.corrcoef(X, rowvar=False)))
