import numpy as np


def covariance(rain, crop):
    return np.cov(sorted(rain), sorted(crop), bias=True)[0, 1]
