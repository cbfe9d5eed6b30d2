from grader import check, raised

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lu", "Mo", "Ned"]


def sheets(rng, both, once=0):
    """Two sheets in different orders. Each has `once` runners who are not on the other."""
    names = rng.sample(NAMES, both + 2 * once)
    times = dict(zip(names, rng.sample(range(280, 480, 10), len(names))))
    changes = rng.sample(range(-20, 6), len(names))
    after = [(name, times[name] + change) for name, change in zip(names, changes)][once:]
    return {name: times[name] for name in names[: both + once]}, dict(reversed(after))


@check("Pairs the times by name", cases=5, weight=2)
def typical(code, rng):
    return code.paired_t(*sheets(rng, rng.size(3, 14)))


@check("Leaves out those who ran only once", cases=4)
def absent(code, rng):
    return code.paired_t(*sheets(rng, rng.size(2, 8), rng.size(1, 3)))


@check("Raises ValueError for fewer than two pairs, and only then", cases=2)
def too_few(code, rng):
    refused = raised(code.paired_t, *sheets(rng, rng.case % 2, 2))
    return refused, code.paired_t(*sheets(rng, 2))
