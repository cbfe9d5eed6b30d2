import math
from statistics import fmean


def nearest(point, centroids):
    """The index of the centroid that is nearest to the point."""
    distances = [math.dist(point, centroid) for centroid in centroids]
    return distances.index(min(distances))


def moved(centroid, own):
    """The mean of a centroid's own points or, if it has none, the place where it is."""
    return [fmean(column) for column in zip(*own)] if own else centroid


def updated(centroids, points, assignment):
    """Every centroid, moved to suit the points that are assigned to it."""
    return [
        moved(centroid, [point for point, chosen in zip(points, assignment) if chosen == index])
        for index, centroid in enumerate(centroids)
    ]


def k_means(points, centroids):
    """The centroids and the assignment at which k-means comes to rest."""
    assignment = None
    while (latest := [nearest(point, centroids) for point in points]) != assignment:
        assignment = latest
        centroids = updated(centroids, points, assignment)
    return centroids, assignment
