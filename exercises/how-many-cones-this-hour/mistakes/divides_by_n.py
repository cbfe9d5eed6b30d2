"""You add up the sales of the k nearest hours, but divide by the number of all past hours, so your
predictions are too small. A mean divides by how many values went into the total.
"""


def predict_cones(hour, past_hours, cones_sold, k):
    return sum(nearest_sales(hour, past_hours, cones_sold, k)) / len(past_hours)
