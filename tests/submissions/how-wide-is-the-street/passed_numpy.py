import numpy as np


def margin(w, b, X, y):
    return (np.array(y) * (np.array(X) @ w + b)).min() / np.linalg.norm(w)
