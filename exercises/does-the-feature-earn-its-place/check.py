from regressions import noisy_sample, rows

from grader import check

EQUIVALENT = {
    "[1, *row] -> [2, *row]": "Any constant column gives the same fit, apart from the intercept.",
    "X[0] -> X[1]": "Every row has the same length.",
}


@check("Scores features that matter", cases=6, weight=2)
def useful(code, rng):
    return code.scores(*noisy_sample(rng, features=1 + rng.case % 4))


@check("Gives junk a negative adjusted score", cases=4)
def junk(code, rng):
    X = rows(rng, features=1 + rng.case % 2, spare=rng.size(1, 6))
    # Each row comes twice, with very different outcomes, which no fit can explain.
    high = [50 + rng.randint(20, 25) + row[0] for row in X]
    low = [100 - value + row[0] for value, row in zip(high, X)]
    return code.scores(X + X, high + low)
