import numpy as np


def predict_cones(hour, past_hours, cones_sold, k):
    gaps = np.float32(past_hours) - np.float32(hour)
    return np.float32(cones_sold)[np.argpartition((gaps * gaps).sum(1), k - 1)[:k]].mean()
