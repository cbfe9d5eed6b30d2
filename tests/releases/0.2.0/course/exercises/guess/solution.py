import numpy as np


def guess(spans):
    return np.array(spans) / 2
