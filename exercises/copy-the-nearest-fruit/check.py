from fruit import KINDS
from neighbours import decoy_poll, poll

from grader import check


@check("Copies the label of the nearest fruit", cases=9, weight=2)
def typical(code, rng):
    query, X, y, _ = poll(rng, ["b|aa", "=a|bbc", "c|aabbdd", "a|"], KINDS)
    return code.nearest_label(query, X, y)


@check("Measures the straight line, through every feature", cases=12)
def euclidean(code, rng):
    query, X, y, _ = decoy_poll(rng, KINDS)
    return code.nearest_label(query, X, y)


@check("Copies the first of equally near fruits", cases=6)
def ties(code, rng):
    width, height, gap = rng.randint(6, 9), rng.randint(6, 9), rng.randint(1, 3)
    # The winner is neither first nor last by its label, nor by its features.
    X = [[width + 5, height], [width, height + gap], [width - gap, height], [width + gap, height]]
    first, middle, last = sorted(rng.sample(KINDS, 3))
    if rng.case % 2:
        return code.nearest_label([width, height], [*X, X[1]], [last, middle, first, last, first])
    return code.nearest_label([width, height], X, [first, middle, first, last])
