from grader import check


def spaced(rng, n, features):
    """Rows that are all at least 20 apart, in no order."""
    return [
        [20 * place, *(rng.randint(10, 30) for _ in range(features - 1))]
        for place in rng.sample(range(1, n + 1), n)
    ]


def moved(row, gaps):
    return [value + gap for value, gap in zip(row, gaps)]


@check("Finds the closest pair, wherever it stands", cases=8, weight=2)
def anywhere(code, rng):
    features = (2, 1, 4)[rng.case % 3]
    X = spaced(rng, rng.size(3, 29), features)
    twin, place = [(0, len(X)), (-1, len(X)), (0, 0), (-1, 1)][rng.case % 4]
    X.insert(place, moved(X[twin], [rng.randint(1, 3) for _ in range(features)]))
    return code.closest_pair(X)


@check("Measures the straight line, through every feature", cases=6)
def euclidean(code, rng):
    # The first pair is closest. Others win by summed gaps, by the largest, or with a feature lost.
    gaps = [(4, 2, 0), (5, 0, 0), (3, -3, 3), (0, 0, 6), (0, 6, 0)]
    X = [row for x, gap in zip(spaced(rng, 5, 3), gaps) for row in (x, moved(x, gap))]
    # This far-off pear comes between the first pair, if the rows are sorted.
    X.append(moved(X[0], (2, 50, 0)))
    # Features in front that all share, to catch code that stops after the first few.
    X = [[5] * (rng.case // 3) + x for x in rng.sample(X, len(X))]
    # Small units catch rounded distances, and large ones a "best so far" that starts too low.
    unit = (1, 0.01, 10_000)[rng.case % 3]
    return code.closest_pair([[round(value * unit, 2) for value in x] for x in X])


@check("Copes with identical pears, and with only two", cases=4)
def identical(code, rng):
    X = spaced(rng, rng.size(3, 10), 2)
    return code.closest_pair(X[:2] if rng.case % 2 else [*X, X[1]])
