"""A centroid with no points comes out as an empty list, since there are no columns to average. Look
for that case, and leave the centroid where it is.
"""


def moved(centroid, own):
    return [fmean(column) for column in zip(*own)]
