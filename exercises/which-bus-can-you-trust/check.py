from grader import check

NAMES = ["red", "blue", "green", "amber", "night", "airport", "circle"]


def timetable(rng, patterns):
    """A route for each pattern of deviations. The first is the steadiest."""
    names = rng.sample(NAMES, len(patterns))
    means = [15 * (place + 1) + rng.randrange(5) for place in range(len(patterns))]
    # The answer is sometimes the slowest route, and sometimes the quickest.
    if rng.case % 4 < 2:
        means.reverse()
    routes = [
        (name, [mean + deviation for deviation in pattern])
        for name, mean, pattern in zip(names, means, patterns)
    ]
    # The answer takes each place in turn.
    routes.insert(rng.case % len(routes), routes.pop(0))
    return dict(routes)


@check("Picks the steadiest route, whether slow or quick")
def typical(code, rng):
    gaps = sorted(rng.sample(range(1, 10), 1 if rng.case == 2 else rng.size(2, 7)))
    return code.steadiest(timetable(rng, [[-gap, gap, 0] for gap in gaps]))


@check("Judges by variance, and by no other measure of spread", cases=12)
def close_calls(code, rng):
    # In each pair the first has the smaller variance, but loses by the measure that is named.
    by_range = [[-5, 5, 0, 0, 0, 0], [-4, 4, -4, 4]]
    by_sum_of_squares = [[-3, 3] * 3, [-4, 4]]
    by_mean_distance = [[-3, 3, -3, 3], [-6, 6, 0, 0, 0, 0]]
    by_sample_variance = [[-4, 4], [-5, 5] * 3]
    pairs = [by_range, by_sum_of_squares, by_mean_distance, by_sample_variance]
    return code.steadiest(timetable(rng, pairs[rng.case // 3 % 4]))


@check("Copes with variances that are zero, tiny or large", cases=6)
def extremes(code, rng):
    pairs = [[[0, 0], [-1, 1]], [[0, 1, 1, 1], [0, 1]], [[0, 70], [0, 80]]]
    return code.steadiest(timetable(rng, pairs[rng.case // 2 % 3]))
