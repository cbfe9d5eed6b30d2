from statistics import mode

import numpy as np


def classify_brew(brew, brews, labels, k):
    sd = np.std(brews, axis=0)
    z = np.subtract(brews, brew)[:, sd > 0.01] / sd[sd > 0.01]
    return mode(labels[i] for i in np.argsort(np.linalg.norm(z, axis=1))[:k])
