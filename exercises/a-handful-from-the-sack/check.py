from measurements import readings, with_repeats

from grader import check, raised


@check("Finds the sample variance", weight=2)
def typical(code, rng):
    return code.sack_variance(readings(rng, rng.size(3, 30), 120, 240))


@check("Counts every potato, even when some or all weigh the same", cases=6)
def repeats(code, rng):
    alike = [rng.randint(120, 240)] * 4
    return code.sack_variance(alike if rng.case % 3 == 2 else with_repeats(rng, 120, 240))


@check("Raises ValueError for fewer than two potatoes, and only then", cases=4)
def too_few(code, rng):
    pair = readings(rng, 2, 120, 240)
    return raised(code.sack_variance, [] if rng.case % 2 else pair[:1]), code.sack_variance(pair)
