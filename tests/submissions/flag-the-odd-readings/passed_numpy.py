import numpy as np


def odd_readings(depths, limit):
    depths = np.array(depths)
    if depths.std() == 0:
        return []
    return np.flatnonzero(np.abs((depths - depths.mean()) / depths.std()) >= limit)
