from math import dist
from statistics import median


def predict_cones(hour, past_hours, cones_sold, k):
    log = sorted((dist(hour, past), cones) for past, cones in zip(past_hours, cones_sold))
    return median(cones for _, cones in log[:k])
