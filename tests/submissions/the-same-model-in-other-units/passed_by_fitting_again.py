import numpy as np


def convert(b, units):
    old = np.vstack([np.zeros(len(units)), np.eye(len(units))])
    scales, shifts = np.array(units).T
    return np.linalg.solve(np.c_[np.ones(len(old)), old * scales + shifts], b[0] + old @ b[1:])
