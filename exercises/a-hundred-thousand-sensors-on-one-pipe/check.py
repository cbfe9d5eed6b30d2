from grader import check

EQUIVALENT = {
    "max(place - k, 0):place + k -> max(place - k, 0):place + k + 1": (
        "One more sensor to choose from cannot change which are nearest."
    )
}


def sensors(rng, positions):
    """The positions out of order, and readings that all differ, so a wrong sensor always shows."""
    while len(positions) > 2 and positions == sorted(positions):
        positions = rng.sample(positions, len(positions))
    tenths = rng.sample(range(-50, 300 + 10 * len(positions)), len(positions))
    return positions, [tenth / 10 for tenth in tenths]


def even_positions(rng, n):
    """Multiples of 4, so that no odd query is equally far from two of them."""
    return rng.sample(range(-4 * n, 40 * n, 4), n)


@check("Takes the mean of the k nearest sensors", cases=10, weight=2)
def typical(code, rng):
    k = (2, 3, 1, 4, 5, 6, 7, 8, 9, 10)[rng.case % 10]
    positions = even_positions(rng, 2 * k + rng.size(1, 30))
    inside = range(min(positions) + 1, max(positions), 2)
    queries = rng.choices(inside, k=rng.size(2, 30))
    if rng.case:
        queries += queries[:1]
    return code.estimate_readings(*sensors(rng, positions), queries, k)


@check("Copes with the ends of the pipe, wide gaps and few sensors", cases=8)
def edges(code, rng):
    k = (2, 3, 1, 10)[rng.case % 4]
    positions = even_positions(rng, k if rng.case % 8 > 3 else k + 1)
    if rng.case % 8 < 4:  # Across this gap, all the nearest are on one side.
        positions += [position + 1000 for position in even_positions(rng, k + 1)]
    low, high = min(positions), max(positions)
    queries = [high + 1, low - 1, 451, 801, low + 1, high - 1, -999_999, 999_999]
    return code.estimate_readings(*sensors(rng, positions), queries, k)


@check("Of two sensors equally far away, takes the lower", cases=10)
def ties(code, rng):
    k = 1 + rng.case % 10
    start = rng.randint(-20, 20)
    positions = list(range(start, start + 2 * (k + 3), 2))
    # Last place is tied for a query midway between sensors if k is odd, and on one if k is even.
    queries = list(range(start, positions[-1] + 1))
    if k < 5:  # Backwards, so that the first of two equals in the data is the wrong one.
        positions.reverse()
    return code.estimate_readings(*sensors(rng, positions), queries, k)


SIZES = [(100_000, 50), (2000, 50_000), (100_000, 50_000)]
"""Sensors and queries. Sorting once, the last costs about as much as the other two together."""


# A numpy scan can be quicker than a plain method that sorts once, so only growth tells them apart.
@check(
    "Keeps up with 100,000 sensors and 50,000 queries", cases=3, slowdown=20, growth=2.5, weight=2
)
def keeps_up(code, rng):
    sensor_count, query_count = SIZES[rng.case % 3]
    positions = rng.sample(range(5_000_000_000), sensor_count)
    # Halves are cheap for `statistics` and `Fraction`. They must be floats, as elsewhere:
    # `statistics.mean` cuts a mean of numpy integers short.
    readings = [halves / 2 for halves in rng.choices(range(10, 180), k=sensor_count)]
    # Queries come in bunches, so that the size of the processor's cache does not affect growth.
    spots = rng.choices(range(-50_000_000, 5_050_000_000), k=query_count // 50)
    queries = [spot + offset for spot in spots for offset in rng.choices(range(100_000), k=50)]
    # A small k leaves little work for each query, besides finding its place.
    return code.estimate_readings(positions, readings, queries, 2)
