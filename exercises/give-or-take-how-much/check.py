from regressions import noisy_sample

from grader import check

EQUIVALENT = {
    "[1, *row] -> [2, *row]": "Any constant column gives the same fit, apart from the intercept.",
    "X[0] -> X[1]": "Every row has the same length.",
}


@check("Gives the standard error of a line's slope", cases=3)
def line(code, rng):
    return code.standard_errors(*noisy_sample(rng, features=1))


@check("Allows for features that rise together", cases=6, weight=2)
def several(code, rng):
    return code.standard_errors(*noisy_sample(rng, features=2 + rng.case % 3))
