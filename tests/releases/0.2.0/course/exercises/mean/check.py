from songs import songs

from grader import changes, check, raised


@check("Finds the mean", cases=3, weight=3, tolerance=1e-3, seconds=2)
def typical(code, rng):
    xs = songs(rng, fewest=2 + rng.case % 3)
    assert not changes(code.mean, xs), "Leave the list as it was."
    return code.mean(xs)


@check("Refuses an empty list", cases=1)
def empty(code, rng):
    return raised(code.mean, [])
