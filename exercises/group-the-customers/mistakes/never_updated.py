"""You give each customer to the nearest of the first k, and stop there. Those are only guesses.
Move each centroid to the mean of its group and assign again, until nothing changes. Then try other
starts.
"""


def cluster(points, k):
    return [nearest(point, points[:k]) for point in points]
