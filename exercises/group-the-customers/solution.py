import math
import random
from statistics import fmean


def nearest(point, centroids):
    """The index of the centroid that is nearest to the point."""
    distances = [math.dist(point, centroid) for centroid in centroids]
    return distances.index(min(distances))


def mean(points):
    """The mean of each feature."""
    return [fmean(column) for column in zip(*points)]


def means(points, groups):
    """The mean of each group that has any points, by its number."""
    members = {}
    for point, group in zip(points, groups):
        members.setdefault(group, []).append(point)
    return {group: mean(own) for group, own in members.items()}


def inertia(points, groups):
    """The sum of the squared distances to the groups' means."""
    centre = means(points, groups)
    pairs = zip(points, groups)
    return sum(math.dist(p, centre[group]) ** 2 for p, group in pairs)


def k_means(points, centroids):
    """The grouping at which k-means comes to rest, from one start."""
    groups = None
    while True:
        latest = [nearest(point, centroids) for point in points]
        if latest == groups:
            return groups
        groups = latest
        centroids = list(means(points, groups).values())


def cluster(points, k):
    """Each point's group number, by the best of 20 starts."""
    rng = random.Random("the same starts every time")
    starts = [rng.sample(points, k) for _ in range(20)]
    tries = [k_means(points, start) for start in starts]
    return min(tries, key=lambda groups: inertia(points, groups))
