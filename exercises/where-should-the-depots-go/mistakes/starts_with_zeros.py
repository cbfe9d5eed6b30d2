"""When every point is nearest to centroid 0 at first, you stop before anything has moved. Your
assignment begins as all zeros, so it looks unchanged. Begin with something that no real assignment
can equal.
"""


def k_means(points, centroids):
    assignment = [0] * len(points)
    while (latest := [nearest(point, centroids) for point in points]) != assignment:
        assignment = latest
        centroids = updated(centroids, points, assignment)
    return centroids, assignment
