from grader import check

NAMES = ["km", "climb", "stiles", "dogs", "minutes"]


def club(rng):
    """A logbook with no gaps or zeros, its features, its outcome and a key that is not used."""
    outcome, unused, *features = rng.sample(NAMES, 2 + rng.size(1, 3))
    names = [outcome, unused, *features]
    logbook = [
        {name: rng.randint(1, 99) for name in rng.sample(names, len(names))}
        for _ in range(rng.size(3, 9))
    ]
    return logbook, sorted(features, reverse=rng.case % 2 == 0), outcome, unused


@check("Puts a 1 and then the features in each row", cases=4)
def complete(code, rng):
    logbook, features, outcome, _ = club(rng)
    return code.design([*logbook, dict(logbook[0])], features, outcome)


@check("Leaves out an entry with a gap in a feature or in the outcome", cases=4)
def gaps(code, rng):
    logbook, features, outcome, _ = club(rng)
    first, second = rng.sample(logbook, 2)
    first[rng.choice(features)] = second[outcome] = None
    return code.design(logbook, features, outcome)


@check("Keeps zeros, and entries whose gaps do not matter", cases=4)
def harmless(code, rng):
    logbook, features, outcome, unused = club(rng)
    first, second, third = rng.sample(logbook, 3)
    first[rng.choice(features)] = second[outcome] = 0
    third[unused] = None
    return code.design(logbook, features, outcome)
