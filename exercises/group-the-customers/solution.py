import math
import random
from statistics import fmean


def nearest(point, centroids):
    """The index of the centroid that is nearest to the point."""
    distances = [math.dist(point, centroid) for centroid in centroids]
    return distances.index(min(distances))


def means(points, groups):
    """The mean of each group that has any points, by its number."""
    members = {}
    for point, group in zip(points, groups):
        members.setdefault(group, []).append(point)
    return {group: [fmean(column) for column in zip(*own)] for group, own in members.items()}


def inertia(points, groups):
    """The sum of the squared distances from each point to the mean of its group."""
    centre = means(points, groups)
    return sum(math.dist(point, centre[group]) ** 2 for point, group in zip(points, groups))


def k_means(points, centroids):
    """The grouping at which k-means comes to rest, from one start."""
    groups = None
    while (latest := [nearest(point, centroids) for point in points]) != groups:
        groups = latest
        centroids = list(means(points, groups).values())
    return groups


def cluster(points, k):
    """The number of each point's group, from the best of 20 random starts."""
    rng = random.Random("the same starts every time")
    tries = [k_means(points, rng.sample(points, k)) for _ in range(20)]
    return min(tries, key=lambda groups: inertia(points, groups))
