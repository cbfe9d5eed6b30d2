import math
from statistics import fmean


def k_means(points, centroids):
    before = None
    while True:
        now = [min(range(len(centroids)), key=lambda j: math.dist(p, centroids[j])) for p in points]
        if now == before:
            break
        before = now
        owned = [[p for p, j in zip(points, now) if j == i] for i in range(len(centroids))]
        old = centroids
        centroids = [[fmean(v) for v in zip(*own)] or c for own, c in zip(owned, old)]
        if max(map(math.dist, old, centroids)) < 0.001:
            break
    return centroids, now
