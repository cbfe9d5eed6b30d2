import math


def nearest_sales(hour, past_hours, cones_sold, k):
    """The cones sold in each of the k nearest hours."""
    log = list(zip(past_hours, cones_sold))
    log.sort(key=lambda entry: math.dist(hour, entry[0]))
    return [cones for _, cones in log[:k]]


def predict_cones(hour, past_hours, cones_sold, k):
    """The mean of the cones sold in the k nearest past hours."""
    return sum(nearest_sales(hour, past_hours, cones_sold, k)) / k
