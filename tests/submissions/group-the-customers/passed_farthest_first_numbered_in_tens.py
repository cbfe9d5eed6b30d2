import math


def cluster(points, k):
    seeds = [points[0]]
    while len(seeds) < k:
        seeds.append(max(points, key=lambda p: min(math.dist(p, seed) for seed in seeds)))
    return [10 * min(range(k), key=lambda j: math.dist(p, seeds[j])) - 10 for p in points]
