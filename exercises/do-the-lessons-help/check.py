from regressions import rows

from grader import check

EQUIVALENT = {
    "[1, *row] -> [2, *row]": "Any constant column gives the same fit, apart from the intercept.",
}


def club(rng, confounders):
    """Children whose lessons help, but go mostly to those with a weak background."""
    X = rows(rng, features=1 + confounders, spare=rng.size(3, 20))
    lessons, background = [15 - row[0] for row in X], [row[1:] for row in X]
    gain = rng.randint(2, 4)
    lengths = [
        gain * count + 6 * sum(row) + rng.randint(0, 3) for count, row in zip(lessons, background)
    ]
    return lessons, background, lengths


@check("Adjusts for one confounder", cases=5)
def one(code, rng):
    return code.crude_and_adjusted(*club(rng, confounders=1))


@check("Adjusts for several confounders at once", cases=5)
def several(code, rng):
    return code.crude_and_adjusted(*club(rng, confounders=2 + rng.case % 2))
