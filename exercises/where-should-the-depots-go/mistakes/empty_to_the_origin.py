"""A centroid with no points jumps to the origin, because its totals are still 0. It should stay
where it is.
"""


def moved(centroid, own):
    return [sum(point[i] for point in own) / max(1, len(own)) for i in range(len(centroid))]
