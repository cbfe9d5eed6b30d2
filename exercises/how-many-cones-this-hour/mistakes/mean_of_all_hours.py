"""You give the mean of every past hour, so the prediction is the same in a heatwave as in a storm.
After sorting by distance, keep only the first k.
"""


def predict_cones(hour, past_hours, cones_sold, k):
    return sum(cones_sold) / len(cones_sold)
