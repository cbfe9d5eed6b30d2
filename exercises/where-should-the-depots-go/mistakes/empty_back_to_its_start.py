"""A centroid that loses all its points goes back to where it started. It should stay where the last
update left it.
"""


def k_means(points, starts):
    centroids, assignment = starts, None
    while (latest := [nearest(point, centroids) for point in points]) != assignment:
        assignment = latest
        centroids = updated(starts, points, assignment)
    return centroids, assignment
