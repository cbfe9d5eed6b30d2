import numpy as np


def rescale(X_train, X_new, low, high):
    width = np.ptp(X_train, axis=0)
    scale = np.where(width == 0, 0, (high - low) / np.where(width == 0, 1, width))
    return np.array(X_new) * scale + (low - np.min(X_train, axis=0) * scale)
