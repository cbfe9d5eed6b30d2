from grader import changes, check

BOATS = ["Gull", "Puffin", "Tern", "Skua", "Petrel", "Fulmar"]


def fleet(rng):
    """An intercept, the gaps and the baseline."""
    old, *others = rng.sample(BOATS, rng.size(2, 6))
    return rng.randint(40, 90), {boat: rng.randint(-12, 12) + 0.25 for boat in others}, old


@check("Keeps every boat's prediction", cases=6, weight=3)
def another_boat(code, rng):
    intercept, gaps, old = fleet(rng)
    return code.rebase(intercept, gaps, old, rng.choice(list(gaps)))


@check("Keeps a boat that is level with the new baseline", cases=2)
def level(code, rng):
    intercept, gaps, old = fleet(rng)
    new = rng.choice(list(gaps))
    return code.rebase(intercept, {**gaps, "Shag": gaps[new]}, old, new)


@check("Accepts the baseline that it already has", cases=2)
def same_boat(code, rng):
    intercept, gaps, old = fleet(rng)
    return code.rebase(intercept, gaps, old, old)


@check("Leaves the given dictionary unchanged", cases=2)
def unchanged(code, rng):
    intercept, gaps, old = fleet(rng)
    model = intercept, gaps, old, rng.choice(list(gaps))
    return code.rebase(*model), changes(code.rebase, *model)
