import math
from statistics import fmean


def nearest(point, centroids):
    """The index of the centroid that is nearest to the point."""
    distances = [math.dist(point, centroid) for centroid in centroids]
    return distances.index(min(distances))


def moved(centroid, own):
    """The mean of a centroid's points. With none, it stays put."""
    if not own:
        return centroid
    return [fmean(column) for column in zip(*own)]


def updated(centroids, points, assignment):
    """Every centroid, moved to suit the points assigned to it."""
    clusters = [[] for _ in centroids]
    for point, index in zip(points, assignment):
        clusters[index].append(point)
    return [moved(old, own) for old, own in zip(centroids, clusters)]


def k_means(points, centroids):
    """The centroids and assignment where k-means comes to rest."""
    assignment = None
    while True:
        latest = [nearest(point, centroids) for point in points]
        if latest == assignment:
            return centroids, assignment
        assignment = latest
        centroids = updated(centroids, points, assignment)
