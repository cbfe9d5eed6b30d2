"""You drop the fraction, as // and int() do. Nobody sells half a cone, but the mean of 30 and 35 is
still 32.5. Return the mean as it is.
"""


def predict_cones(hour, past_hours, cones_sold, k):
    return sum(nearest_sales(hour, past_hours, cones_sold, k)) // k
