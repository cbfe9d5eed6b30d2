from fruit import crate

from grader import changes, check


@check("Holds back examples at even steps", cases=8, weight=2)
def typical(code, rng):
    every = 2 + rng.case % 4
    X, y = crate(rng, rng.size(2, 6) * every + rng.case % 3, features=2)
    return code.hold_out(X, y, every)


@check("Copes with repeated examples, and with too few to hold any back", cases=4)
def edges(code, rng):
    X, y = crate(rng, 3, features=1)
    # Each example comes twice, and only one of the six is held back.
    return code.hold_out(X * 2, y * 2, 4), code.hold_out(X, y, rng.randint(4, 9))


@check("Leaves X and y unchanged", cases=3)
def unchanged(code, rng):
    X, y = crate(rng, rng.size(4, 12), features=2)
    return code.hold_out(X, y, 3), changes(code.hold_out, X, y, 3)
