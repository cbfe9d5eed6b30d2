import numpy as np


def median_error(earnings):
    resamples = np.random.default_rng(7).choice(earnings, (2000, len(earnings)))
    return np.median(resamples, axis=1).std()
