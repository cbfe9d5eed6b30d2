from streets import street

from grader import check

EQUIVALENT = {"zip(w, x) -> zip(x, w)": "A dot product is the same either way round."}


def rising(rng, low, high):
    """Different positive agreements, the smallest first."""
    return sorted(rng.sample(range(2, 60), rng.size(low, high)))


@check("Finds the nearest point, on either side of the boundary", cases=10, weight=2)
def separated(code, rng):
    return code.margin(*street(rng, rising(rng, 2, 20)))


@check("Is negative for the point farthest on the wrong side", cases=6, weight=2)
def crossed(code, rng):
    # The worst point is not the nearest to the boundary, nor even the nearest of the strays.
    near, stray, worst, *others = rising(rng, 3, 20)
    return code.margin(*street(rng, [-worst, -stray, near, *others]))


@check("Measures distance, however large or small the numbers", cases=4)
def scales(code, rng):
    w, b, X, y = street(rng, rising(rng, 2, 8))
    if rng.case % 2:
        return code.margin(w, b * 10_000, [[value * 10_000 for value in x] for x in X], y)
    return code.margin([weight / 100 for weight in w], b / 100, X, y)


@check("A point on the boundary, a lone point and a weight of zero", cases=6)
def edges(code, rng):
    w, b, X, y = street(rng, rising(rng, 2, 6))
    return [
        code.margin(*street(rng, [0, *rising(rng, 1, 6)])),
        code.margin(*street(rng, [rng.randint(1, 9) * (1 if rng.case % 6 < 3 else -1)])),
        code.margin([0, *w], b, [[rng.randint(1, 9), *x] for x in X], y),
    ]
