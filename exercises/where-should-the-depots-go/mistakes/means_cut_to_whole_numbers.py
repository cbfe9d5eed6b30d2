"""Your centroids lose their fractions. A numpy array made from whole numbers can hold nothing else,
so each mean is cut short as you store it. Make your arrays with dtype=float.
"""


def moved(centroid, own):
    kind = type(centroid[0])
    return [kind(fmean(column)) for column in zip(*own)] if own else centroid
