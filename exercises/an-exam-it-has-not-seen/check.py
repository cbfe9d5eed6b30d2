from fruit import KINDS
from labels import shuffled
from neighbours import decoy_poll

from grader import check


def exam(rng, n, right, wrong, stranger=None):
    """n training fruits far apart, and test fruits beside them, of which `right` agree."""
    train = [([10 * (i + 1), rng.randint(5, 9)], KINDS[i % 3]) for i in range(n)]
    test = []
    for agrees in [True] * right + [False] * wrong:
        (width, height), label = rng.choice(train)
        other = stranger or rng.choice([kind for kind in KINDS if kind != label])
        test.append(([width + rng.randint(-2, 2), height + 1], label if agrees else other))
    return *shuffled(rng, train), *shuffled(rng, test)


@check("Finds the accuracy on the test set", cases=8, weight=2)
def typical(code, rng):
    wrong = rng.size(1, 8)
    right = wrong + rng.size(1, 12)
    # The two sets are never the same size, so dividing by the wrong one shows.
    n = right + wrong + (2 if rng.case % 2 else -1)
    return code.exam_score(*exam(rng, n, right, wrong))


@check("Measures the straight line, through every feature", cases=6)
def euclidean(code, rng):
    query, X, y, _ = decoy_poll(rng, KINDS)
    # Each label is tried in turn, and only the truly nearest one scores.
    scores = [code.exam_score(X, y, [query], [label]) for label in KINDS]
    # A fruit at distance 0 is the nearest of all.
    return [*scores, code.exam_score(X, y, X, y)]


@check("Counts a label that it has never seen as wrong", cases=4)
def strangers(code, rng):
    return code.exam_score(*exam(rng, rng.size(1, 6), rng.size(2, 9), 1, stranger="melon"))
