from statistics import fmean

from neighbours import (
    EXTREMES,
    MAJORITIES,
    REPEATS,
    TIES,
    cloud,
    decoy_poll,
    is_clear,
    poll,
    ranked,
    winner,
)

from grader import check

SEEDS = ["barley", "flax", "maize", "millet", "oat", "rice", "rye", "spelt", "wheat"]


def marks(X, y, k, fold_of):
    """For each fold, whether each of its rows gets the right label. None if a vote is unclear."""
    found = {fold: [] for fold in fold_of}
    for x, label, fold in zip(X, y, fold_of):
        others = [i for i, other in enumerate(fold_of) if other != fold]
        rows, labels = [X[i] for i in others], [y[i] for i in others]
        if not is_clear(x, rows, k):
            return None
        found[fold].append(winner(ranked(x, rows, labels)[:k]) == label)
    return list(found.values())


def score(folds):
    return fmean(map(fmean, folds))


def seed_bank(rng, n, k, folds, rival):
    """Arguments on which the score is not what rival(X, y, marks) makes it."""
    while True:
        X, y = cloud(rng, n, 2 + rng.case % 2, rng.sample(SEEDS, 2 + rng.case % 2))
        right = marks(X, y, k, [i % folds for i in range(n)])
        if right and 0 < score(right) < 1 and abs(score(right) - rival(X, y, right)) > 0.002:
            return X, y, k, folds


def against_copies(query, X, y, k):
    """Two folds: the examples, and copies of the query. One wrong vote then costs a whole fold."""
    label = winner(ranked(query, X, y)[:k])
    rows = [row for x in X for row in (x, list(query))]
    return rows, [each for other in y for each in (other, label)], k, 2


@check("Deals the rows into folds, and holds out each in turn", cases=8, weight=2)
def dealt(code, rng):
    folds, k = [(2, 1), (3, 3), (5, 1), (4, 3), (5, 5), (2, 4), (7, 2), (3, 1)][rng.case % 8]
    n = folds * rng.size(3 if k < 4 else 5, 5)
    # The wrong folds here are blocks of rows, or one for each row.
    wrong = list(range(n)) if rng.case % 4 == 3 else [i * folds // n for i in range(n)]

    def rival(X, y, right):
        return score(marks(X, y, k, wrong) or right)

    return code.cross_validate(*seed_bank(rng, n, k, folds, rival))


@check("Folds of different sizes count equally", cases=6)
def uneven(code, rng):
    folds = (2, 3, 5)[rng.case % 3]
    n = folds * rng.size(2, 3) + rng.randrange(1, folds)

    def pooled(X, y, right):
        return sum(map(sum, right)) / n

    return code.cross_validate(*seed_bank(rng, n, 1 + rng.case % 3, folds, pooled))


@check("Works with one row in each fold", cases=3)
def one_each(code, rng):
    n = rng.size(5, 12)
    return code.cross_validate(*seed_bank(rng, n, (1, 3, n - 1)[rng.case % 3], n, lambda *_: 1))


@check("Votes follow the rules for distance, ties and repeated rows", cases=30)
def votes(code, rng):
    if rng.case % 30 < 24:
        case = poll(rng, TIES + REPEATS, SEEDS)
    elif rng.case % 30 < 26:
        case = poll(rng, MAJORITIES[4:5] + EXTREMES[1:], SEEDS)
    else:
        case = decoy_poll(rng, SEEDS)
    return code.cross_validate(*against_copies(*case))
