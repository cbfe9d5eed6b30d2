import numpy as np


def fit_line(km, minutes):
    if np.var(km) == 0:
        raise ValueError
    X = np.column_stack([np.ones(len(km)), km])
    return np.linalg.inv(X.T @ X) @ X.T @ minutes
