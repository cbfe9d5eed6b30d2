from measurements import readings, with_repeats

from grader import check


@check("Finds the mean and its standard error", weight=2)
def typical(code, rng):
    return code.mean_and_error(readings(rng, rng.size(2, 40)))


@check("Counts every battery when lives repeat", cases=5)
def repeats(code, rng):
    return code.mean_and_error(with_repeats(rng))
