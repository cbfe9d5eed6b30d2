import numpy as np


def effect_of(fits, change):
    slopes = np.array(fits)[:, 1:]
    return slopes.mean(axis=0) @ change, np.sqrt(change @ np.cov(slopes.T) @ change)
