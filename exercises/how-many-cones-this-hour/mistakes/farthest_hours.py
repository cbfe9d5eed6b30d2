"""You use the k hours that are least like this one. The nearest have the smallest distances, so
look at which way you sort, and at which end of the list you keep.
"""


def nearest_sales(hour, past_hours, cones_sold, k):
    log = sorted(zip(past_hours, cones_sold), key=lambda entry: math.dist(hour, entry[0]))
    return [cones for _, cones in log[-k:]]
