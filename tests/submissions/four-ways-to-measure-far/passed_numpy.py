import numpy as np


def minkowski(x, z, p):
    return np.linalg.norm(np.subtract(x, z), ord=p)
