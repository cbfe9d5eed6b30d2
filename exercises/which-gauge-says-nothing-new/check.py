from regressions import rows

from grader import check

EQUIVALENT = {
    "[1, *row] -> [2, *row]": "Any constant column gives the same fit, apart from the intercept.",
}


@check("Measures gauges that rise together", cases=6)
def together(code, rng):
    return code.vifs(rows(rng, features=2 + rng.case % 3, spare=rng.size(2, 15)))


@check("Sees a gauge that is nearly the sum of the others", cases=4)
def total(code, rng):
    X = [[*row, sum(row)] for row in rows(rng, 2 + rng.case % 2, spare=rng.size(1, 12))]
    # One day again, with a different total, so that the total is not exactly the sum.
    return code.vifs([*X, [*X[0][:-1], X[0][-1] + rng.randint(2, 4)]])
