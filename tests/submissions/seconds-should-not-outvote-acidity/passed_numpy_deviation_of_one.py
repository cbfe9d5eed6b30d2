from collections import Counter

import numpy as np


def classify_brew(brew, brews, labels, k):
    X = np.array(brews, dtype=float)
    mean, sd = X.mean(axis=0), X.std(axis=0)
    sd[sd < 1e-12] = 1
    distances = np.linalg.norm((X - mean) / sd - (brew - mean) / sd, axis=1)
    return Counter(np.array(labels)[distances.argsort()[:k]]).most_common(1)[0][0]
