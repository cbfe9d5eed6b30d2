from grader import check


def street(rng, houses):
    return rng.sample(range(400, 1500, 50), houses)


@check("Finds the chance of each median", cases=4, weight=2)
def typical(code, rng):
    return code.median_chances(street(rng, rng.size(3, 6)), 5 if rng.case % 4 == 1 else 3)


@check("Counts every house when rents repeat", cases=3)
def repeats(code, rng):
    rents = street(rng, rng.size(2, 4))
    return code.median_chances([*rents, rents[0]], 3)


@check("Copes with one pick, and with one house", cases=2)
def smallest(code, rng):
    houses, n = (1, 3) if rng.case % 2 else (4, 1)
    return code.median_chances(street(rng, houses), n)
