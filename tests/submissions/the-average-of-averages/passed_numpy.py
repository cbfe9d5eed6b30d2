import numpy as np


def overall_mean(means, sizes):
    return np.average(means, weights=sizes)
