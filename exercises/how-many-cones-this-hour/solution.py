import math


def nearest_sales(hour, past_hours, cones_sold, k):
    """The cones sold in each of the k nearest hours."""
    log = sorted(zip(past_hours, cones_sold), key=lambda entry: math.dist(hour, entry[0]))
    return [cones for _, cones in log[:k]]


def predict_cones(hour, past_hours, cones_sold, k):
    """The mean number of cones sold in the k past hours nearest to this one."""
    return sum(nearest_sales(hour, past_hours, cones_sold, k)) / k
