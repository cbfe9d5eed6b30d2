from grader import check


def refits(rng, features):
    """Fits in which the first coefficient gains about what the second loses."""
    fits = []
    for swing in rng.sample(range(-9, 10), rng.size(2, 12)):
        others = [rng.randint(1, 6) for _ in range(features - 2)]
        fits.append([rng.randint(40, 60), 30 + 4 * swing, 20 - 3 * swing + 0.5, *others])
    return [*fits, list(fits[0])] if rng.case % 2 else fits


@check("Changes one feature alone", cases=4)
def alone(code, rng):
    change = rng.sample([rng.randint(2, 5), 0], 2)
    return code.effect_of(refits(rng, 2), change)


@check("Changes several features together", cases=6, weight=2)
def together(code, rng):
    features = 2 + rng.case % 3
    change = [rng.randint(4, 6), rng.choice([-2, 1.5, 4]), -1, 2][:features]
    return code.effect_of(refits(rng, features), change)
