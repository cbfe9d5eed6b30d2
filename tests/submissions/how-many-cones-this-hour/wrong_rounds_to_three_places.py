from math import dist


def predict_cones(hour, past_hours, cones_sold, k):
    order = sorted(range(len(past_hours)), key=lambda i: dist(hour, past_hours[i]))
    return round(sum(cones_sold[i] for i in order[:k]) / k, 3)
