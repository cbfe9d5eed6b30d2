import numpy as np


def rescale(X_train, X_new, low, high):
    both = np.array(X_train + X_new)
    width = np.where(np.ptp(X_train, axis=0), np.ptp(both, axis=0), np.inf)
    return low + (high - low) * (X_new - both.min(axis=0)) / width
