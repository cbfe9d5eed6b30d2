"""You take half of the sensors from each side of the query. But sensors are unevenly spaced, and
all k of the nearest may lie on one side. Look at k on each side, and choose by distance.
"""


def nearest(query, ordered, k):
    start = min(max(bisect_left(ordered, query) - k // 2, 0), len(ordered) - k)
    return ordered[start : start + k]
