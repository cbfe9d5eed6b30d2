"""When two past hours are equally far away, you count the first one's sales twice. A list's index
method always finds the first match. Keep each hour paired with its sales while you sort.
"""


def nearest_sales(hour, past_hours, cones_sold, k):
    distances = [math.dist(hour, past) for past in past_hours]
    return [cones_sold[distances.index(distance)] for distance in sorted(distances)[:k]]
