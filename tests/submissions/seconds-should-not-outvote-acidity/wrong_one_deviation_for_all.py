from statistics import mode

import numpy as np


def classify_brew(brew, brews, labels, k):
    z = np.subtract(brews, brew) / np.std(brews)
    return mode(np.take(labels, np.linalg.norm(z, axis=1).argsort()[:k]))
