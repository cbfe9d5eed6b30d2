from fruit import KINDS, crate, measurements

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


@check("Copes with a single fruit, and with identical ones", cases=4)
def few(code, rng):
    a, b, c = ([size, size + rng.randint(1, 3)] for size in rng.sample(range(4, 12), 3))
    if rng.case % 2:
        return code.typical([a], ["pear"], "pear")
    return code.typical([a, b, a, c], ["pear", "apple", "pear", "pear"], "pear")
