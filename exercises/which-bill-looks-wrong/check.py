from regressions import rows

from grader import check


def street(rng, error):
    """Houses whose bills are near a plane, apart from one, which is out by `error`."""
    X = rows(rng, features=1 + rng.case % 3, spare=rng.size(1, 12))
    # With two houses just like it, the odd one cannot pull the fit even halfway to itself.
    odd = rng.choice(X)
    X += [odd, odd, [20] * len(odd)]
    houses = [(row, 100 + 30 * sum(row) + rng.randint(-2, 2)) for row in X]
    houses = rng.sample(houses, len(houses))
    place = (0, len(houses), rng.randrange(len(houses)))[rng.case % 3]
    houses.insert(place, (odd, 100 + 30 * sum(odd) + error))
    return [list(row) for row, _ in houses], [bill for _, bill in houses]


@check("Finds a bill that is too high for its house", cases=6)
def leak(code, rng):
    return code.oddest_bill(*street(rng, rng.randint(60, 90)))


@check("Finds a bill that is too low, and keeps the sign", cases=6)
def stuck(code, rng):
    return code.oddest_bill(*street(rng, -rng.randint(60, 90)))
