import numpy as np


def predict_cones(hour, past_hours, cones_sold, k):
    return np.take(cones_sold, np.abs(np.subtract(past_hours, hour)).sum(1).argsort()[:k]).mean()
