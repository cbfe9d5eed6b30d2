import numpy as np


def bar_accuracy(heights, labels, threshold):
    return 1 - np.mean((np.array(heights) < threshold) != (np.array(labels) == "apple"))
