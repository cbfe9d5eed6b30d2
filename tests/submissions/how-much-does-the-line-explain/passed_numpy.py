import numpy as np


def r_squared(degrees, sales, intercept, slope):
    misses = np.polyval([slope, intercept], degrees) - sales
    return 1 - np.mean(misses**2) / np.var(sales)
