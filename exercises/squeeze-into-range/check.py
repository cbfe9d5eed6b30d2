from neighbours import table, with_constants

from grader import check

# None starts at 0 until the fourth, so that forgetting `low` shows in the first example.
TARGETS = [(-1, 1), (10, 20), (-2.5, -0.5), (0, 1), (-5, 0), (0.1, 0.9), (0, 255)]


def target(rng):
    return TARGETS[rng.case % len(TARGETS)]


@check("Each feature's training range maps to low and high", cases=7, weight=2)
def training_rows(code, rng):
    X, _ = table(rng, rng.size(3, 20), 1, 1 + (rng.case + 1) % 5)
    return code.rescale(X, X, *target(rng))


@check("New rows use the training range, and are not clipped", cases=7)
def new_rows(code, rng):
    X, X_new = table(rng, rng.size(2, 20), rng.size(3, 8), 1 + (rng.case + 1) % 5)
    return code.rescale(X, X_new, *target(rng)), code.rescale(X, X_new[-1:], *target(rng))


@check("A constant feature becomes low, in new rows too", cases=8)
def constant(code, rng):
    return code.rescale(*with_constants(rng), *target(rng))
