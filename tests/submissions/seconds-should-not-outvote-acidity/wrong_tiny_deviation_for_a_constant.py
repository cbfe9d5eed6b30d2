from statistics import mode

import numpy as np


def classify_brew(brew, brews, labels, k):
    z = np.subtract(brews, brew) / (np.std(brews, axis=0) + 1e-8)
    return mode(labels[i] for i in np.argsort((z**2).sum(axis=1))[:k])
