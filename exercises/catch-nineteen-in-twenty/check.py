from grader import check


def different_scores(rng, count, low, high):
    """Scores between the two, to three decimal places, lowest first."""
    return [each / 1000 for each in sorted(rng.sample(range(low, high), count))]


def pick(code, rng, ill, healthy):
    """The answer for these patients' scores, in a random order."""
    patients = [(score, True) for score in ill] + [(score, False) for score in healthy]
    rng.shuffle(patients)
    return code.pick_threshold([score for score, _ in patients], [state for _, state in patients])


def apart(code, rng, ill_count):
    """No two scores are equal, and the ill have the lowest few to themselves.

    A threshold that is one patient too low then has the better precision, which is a trap.
    """
    false_alarms = different_scores(rng, rng.size(1, 15), 950, 1000)
    cleared = different_scores(rng, rng.size(1, 30), 1, 300)
    return pick(code, rng, different_scores(rng, ill_count, 300, 950), false_alarms + cleared)


@check("Catches everyone when only a few are ill", cases=6)
def few(code, rng):
    # The finer scores catch a search over round thresholds.
    steps = 100 if rng.case < 4 else 99_991
    scores = [each / steps for each in rng.sample(range(1, steps), rng.size(5, 40))]
    count = rng.size(2, min(18, len(scores) - 2))
    return pick(code, rng, scores[:count], scores[count:])


@check("Misses as many as 95% allows, and no more", cases=8)
def many(code, rng):
    # Each is near the edge: 18 of 19 and 37 of 39 are just under 95%, and 20 of 21 is just over.
    return apart(code, rng, [21, 19, 39, 41, 30, 59, 79, 105][rng.case % 8])


@check("Accepts a recall of exactly 95%", cases=3)
def exactly(code, rng):
    # With these counts, 0.95 * n is exact and tp / n is 0.95, so every way of comparing agrees.
    return apart(code, rng, [20, 40, 100][rng.case % 3])


@check("Flags everyone who shares the threshold's score", cases=12)
def repeats(code, rng):
    edge = rng.randint(2, 5)

    def above(count):
        return [rng.randint(edge + 1, 9) / 10 for _ in range(count)]

    if rng.case % 2:
        # One of the ill could be missed, but shares a score with one who cannot.
        ill = above(rng.randint(18, 34)) + [edge / 10] * rng.randint(3, 5)
    elif rng.case % 4:
        # Here one can be missed, which is plain only if the repeated scores all count.
        ill = [*above(rng.randint(20, 36)), edge / 10, (edge - 1) / 10]
    else:
        ill = [*above(rng.size(1, 10)), edge / 10]
    healthy = [0.1, *above(rng.size(0, 10))] + [edge / 10] * rng.size(2, 8)
    return pick(code, rng, ill, healthy)


@check("Copes when the threshold is the highest score or the lowest", cases=5)
def ends(code, rng):
    low, *middle, high = different_scores(rng, rng.size(3, 12), 1, 1000)
    ill, healthy = [
        ([high], [low, *middle]),
        ([low, high], middle),
        ([low, *middle, high], []),
        ([0.0, high], middle),
        ([1.0], [1.0, *middle]),
    ][rng.case % 5]
    return pick(code, rng, ill, healthy)
