from fractions import Fraction
from statistics import mean


def k_means(points, centroids, before=None):
    points = [tuple(map(Fraction, point)) for point in points]

    def nearest(p):
        gaps = [sum((a - Fraction(b)) ** 2 for a, b in zip(p, c)) for c in centroids]
        return max(range(len(gaps)), key=lambda j: (-gaps[j], j))

    now = [nearest(point) for point in points]
    if now == before:
        return [centroids, now]
    owned = [[p for p, j in zip(points, now) if j == i] for i in range(len(centroids))]
    return k_means(points, [tuple(map(mean, zip(*o))) or c for o, c in zip(owned, centroids)], now)
