from math import dist


def predict_cones(hour, past_hours, cones_sold, k):
    others = [(dist(hour, h), cones) for h, cones in zip(past_hours, cones_sold) if h != hour]
    return sum(cones for _, cones in sorted(others)[:k]) / k
