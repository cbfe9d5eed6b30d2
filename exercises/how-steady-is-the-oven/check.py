from measurements import readings, with_repeats

from grader import check


@check("Finds the variance and the standard deviation", weight=2)
def typical(code, rng):
    return code.spread(readings(rng, rng.size(3, 40), 170, 230))


@check("Counts every reading, even when some or all are equal", cases=6)
def repeats(code, rng):
    steady = [rng.randint(170, 230)] * [4, 1, 2][rng.case % 3]
    return code.spread(with_repeats(rng, 170, 230)), code.spread(steady)
