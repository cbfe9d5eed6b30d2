from fruit import KINDS, crate, lookalikes, measurements

from grader import check


@check("Averages each feature when all the fruit is of one kind", cases=5)
def one_kind(code, rng):
    label = rng.choice(KINDS)
    X = [measurements(rng, 2) for _ in range(rng.size(3, 12))]
    return code.typical(X, [label] * len(X), label)


@check("Uses only the fruit with the label", cases=8, weight=2)
def mixed(code, rng):
    X, y = crate(rng, rng.size(4, 20), features=(2, 3, 1, 5)[rng.case % 4])
    return code.typical(X, y, rng.choice(y))


@check("Copes with a single fruit, and with identical ones", cases=6)
def few(code, rng):
    X, y = lookalikes(rng)
    if rng.case % 3 == 2:
        return code.typical(X[:1], y[:1], y[0])
    return code.typical(X, y, y[rng.case % 3])
