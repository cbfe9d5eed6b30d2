from grader import check

GRADES = ["bruised", "mouldy", "scabbed", "sound", "split", "unripe"]


def mixed(rng, grades, counts):
    """Each grade so many times, in no order."""
    return rng.sample(grades, sum(counts), counts=counts)


@check("Finds the commonest label, and its accuracy on the test set", cases=8, weight=2)
def typical(code, rng):
    grades, n = rng.sample(GRADES, 3), rng.size(1, 15)
    y_train = mixed(rng, grades, [n + 1, n, rng.randint(0, n)])
    return code.majority_baseline(y_train, mixed(rng, grades, [3 * n + 2, 1, 0]))


@check("Chooses the label from the training set alone", cases=4)
def shifted(code, rng):
    grades, n = rng.sample(GRADES, 2), rng.size(1, 9)
    y_test = mixed(rng, grades, [(rng.case + 1) % 2, n + 3])
    return code.majority_baseline(mixed(rng, grades, [n + 1, n]), y_test)


@check("Settles a tie by the alphabet", cases=8)
def ties(code, rng):
    rare, first, second, third, fourth = sorted(rng.sample(GRADES, 5))
    # The winner is neither among the first two of the tied in the list, nor the last.
    y_train = [rare, *[second, third, first, fourth] * rng.size(2, 5)]
    return code.majority_baseline(y_train, mixed(rng, [first, third], [rng.randint(1, 4), 2]))
