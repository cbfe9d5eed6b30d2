from regressions import in_mixed_units, labels, rows, sample, with_repeats

from grader import check

# Ways of solving the equations differ in their rounding errors.
TOLERANCE = 1e-5

EQUIVALENT = dict.fromkeys(
    ["zip(u, v) -> zip(v, u)", "dot(u, v) -> dot(v, u)", "dot(u, y) -> dot(y, u)"],
    "A dot product is the same either way round.",
)


@check("Fits a line to one feature", cases=4, tolerance=TOLERANCE)
def line(code, rng):
    return code.fit_linear(*sample(rng, features=1))


@check("Fits several features that rise together", cases=8, weight=2, tolerance=TOLERANCE)
def hyperplane(code, rng):
    return code.fit_linear(*sample(rng, features=(2, 3, 4, 6)[rng.case % 4]))


@check("Gives each weight in its feature's own units", cases=4, tolerance=TOLERANCE)
def units(code, rng):
    return code.fit_linear(*in_mixed_units(rng))


@check("Only just enough flats, and flats that repeat", cases=6, tolerance=TOLERANCE)
def edges(code, rng):
    if rng.case % 2:
        return code.fit_linear(*with_repeats(rng))
    X = rows(rng, features=1 + rng.case % 3, spare=0)
    return code.fit_linear(X, labels(rng, X))
