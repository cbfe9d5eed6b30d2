import math
from statistics import fmean

from grader import check

# Each map is the points, and then the starts. A complex number is a place: east + north j.
DECOYS = [
    ([0, 5 + 5j, -8], [5 + 5j, -8]),  # By Manhattan distance, 0 would join the other depot.
    ([0, 6j, -5 - 5j], [6j, -5 - 5j]),  # So it would by the largest gap.
    ([0, 4 + 1j, 1 - 7j], [4 + 1j, 1 - 7j]),  # So it would by the first feature alone.
]
EMPTIES = [
    ([0, 2, 7, 12], [0, 3, 30]),  # A depot never has a point.
    ([8, 9, 11, 20, 22, 25], [4, 15, 26]),  # The middle one moves, and then loses its points.
    ([0, 1, 3, 10], [8, 14]),  # The second wins a point once the first has moved off.
]
EDGES = [
    ([0, 1, 6], [9]),  # Every point goes to depot 0 from the start, but it must still move.
    ([0, 0, 0, 5, 20, 23, 23], [1, 18]),
    ([0, 4, 9], [5, 1, 12, 30]),
    ([3], [0, 10]),
    ([0, 9000], [50_000, 30_000]),  # Catches a "nearest so far" that starts too low.
]
# Two points change places in the second round, so the sizes of the clusters do not change.
SWAP = ([6 + 6j, 5 + 2j, 5 + 7j, 3, 8 + 7j], [8, 1 + 3j])


def placed(rng, maps):
    """The next map, somewhere new. Later turns add features in front, and reorder the depots."""
    turn, which = divmod(rng.case, len(maps))
    points, starts = maps[which]
    *front, east, north = [rng.randint(10, 40) for _ in range(2 + turn % 3)]

    def row(place):
        return [*front, east + int(place.real), north + int(place.imag)]

    starts = starts[-turn % len(starts) :] + starts[: -turn % len(starts)]
    return [row(point) for point in rng.sample(points, len(points))], [row(s) for s in starts]


def is_clear(points, centroids):
    """Whether k-means runs its course with no empty cluster, and no point near a tie."""
    while True:
        clusters = [[] for _ in centroids]
        for point in points:
            ranked = sorted((math.dist(point, c), i) for i, c in enumerate(centroids))
            if ranked[1][0] - ranked[0][0] < 0.01:
                return False
            clusters[ranked[0][1]].append(point)
        means = [[fmean(column) for column in zip(*cluster)] for cluster in clusters]
        if means == centroids or not all(clusters):
            return all(clusters)
        centroids = means


def long_road(rng, n):
    """Points on a line and two starts, such that one point changes depot in each round."""
    west, east = 0, rng.randint(100, 150) * n
    starts, road, total = [west, east], [east], east
    for won in range(1, n):
        # The next point is just east of the halfway mark, and the western ones average `west`.
        road.append(math.floor((west + east) / 2) + 2)
        east, west = sum(road) / len(road), (total - sum(road)) / (n - won)
    return rng.sample([*road, round(west)], n + 1), starts


@check("Moves each depot to the mean of its shops", cases=6, weight=2)
def typical(code, rng):
    k, features = (2, 3, 4, 2, 3, 5)[rng.case % 6], (2, 1, 2, 3, 4, 2)[rng.case % 6]
    n = rng.size(k + 2, 24)
    while True:
        places = [[rng.randint(-30, 50) for _ in range(features)] for _ in range(n + k)]
        if is_clear(places[k:], places[:k]):
            return code.k_means(places[k:], places[:k])


@check("Distance is Euclidean, over every feature", cases=3 * len(DECOYS))
def distance(code, rng):
    return code.k_means(*placed(rng, DECOYS))


@check("Goes on until no assignment changes", cases=4)
def patience(code, rng):
    if rng.case % 4 == 3:
        return code.k_means(*placed(rng, [SWAP]))
    # In the smallest units, a depot moves by less than 0.001 in some rounds.
    n, unit = [(4, 1), (30, 100_000), (60, 10)][rng.case % 4]
    points, starts = long_road(rng, n)
    return code.k_means([[x / unit] for x in points], [[x / unit] for x in starts])


@check("A depot with no shops stays where it is", cases=3 * len(EMPTIES))
def empty(code, rng):
    return code.k_means(*placed(rng, EMPTIES))


@check("One depot, one shop, repeated shops and spare depots", cases=len(EDGES))
def edges(code, rng):
    return code.k_means(*placed(rng, EDGES))
