from regressions import in_mixed_units, labels, rows, sample, with_repeats

from grader import check

# Ways of solving the equations differ in their rounding errors.
TOLERANCE = 1e-5

EQUIVALENT = dict.fromkeys(
    ["zip(u, v) -> zip(v, u)", "dot(u, v) -> dot(v, u)", "dot(u, y) -> dot(y, u)"],
    "A dot product is the same either way round.",
)


def alpha(rng):
    # A fraction is lost if it is added into an array of whole numbers.
    return (2, 0.5, 10, 7.5, 1)[rng.case % 5]


@check("Shrinks the weights, but not the intercept", cases=8, weight=2, tolerance=TOLERANCE)
def typical(code, rng):
    return code.fit_ridge(*sample(rng, features=(1, 2, 3, 6)[rng.case % 4]), alpha(rng))


@check("Works for any alpha, from 0 to enormous", cases=4, tolerance=TOLERANCE)
def extremes(code, rng):
    X, y = sample(rng, features=1 + rng.case % 3)
    return [code.fit_ridge(X, y, price) for price in (0, 0.01, 100_000)]


@check("Takes the features and rows just as they are given", cases=6, tolerance=TOLERANCE)
def as_given(code, rng):
    X, y = with_repeats(rng) if rng.case % 2 else in_mixed_units(rng)
    return code.fit_ridge(X, y, alpha(rng))


@check("Twin features, a constant feature and too few rows", cases=6, tolerance=TOLERANCE)
def no_least_squares(code, rng):
    X = rows(rng, features=2, spare=rng.size(0, 10))
    twins = [[a, b, a] for a, b in X]
    constant = [[a, 3, b] for a, b in X]
    too_few = rows(rng, features=4, spare=0)[:3]
    X = (twins, constant, too_few)[rng.case % 3]
    return code.fit_ridge(X, labels(rng, X), alpha(rng))
