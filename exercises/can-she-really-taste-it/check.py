from grader import check

EQUIVALENT = {"cups + 2 -> cups + 3": "Nobody reaches cups + 1, so no higher mark is chosen."}


def skill(rng):
    return rng.randint(60, 90) / 100


@check("Finds the pass mark and both errors", cases=6, weight=2)
def typical(code, rng):
    return code.tasting_trial(rng.size(7, 60), skill(rng), rng.choice([0.01, 0.05, 0.1]))


@check("Allows a guesser a chance of exactly alpha", cases=3)
def exactly(code, rng):
    # Sums of powers of a half are exact in floating point.
    cups, alpha = [(3, 1 / 8), (4, 1 / 16), (5, 6 / 32)][rng.case % 3]
    return code.tasting_trial(cups, skill(rng), alpha)


@check("Copes with too few cups, and with a perfect taster", cases=2)
def extremes(code, rng):
    if rng.case % 2:
        return code.tasting_trial(rng.randint(6, 20), 1.0, 0.05)
    return code.tasting_trial(rng.randint(1, 4), skill(rng), 0.05)
