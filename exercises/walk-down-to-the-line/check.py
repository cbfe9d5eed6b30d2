from grader import check


def loaves(rng):
    """Kilograms and minutes. Three or more, so that 2 / n is not 1."""
    xs = [tenths / 10 for tenths in rng.sample(range(3, 21), rng.size(3, 15))]
    return xs, [round(20 + 15 * x) + rng.randint(-3, 3) for x in xs]


@check("Takes one step downhill", cases=5)
def one_step(code, rng):
    return code.descend(*loaves(rng), rng.choice([0.05, 0.1, 0.2]), 1)


@check("Takes exactly as many steps as it is asked", cases=8, weight=2)
def many_steps(code, rng):
    # Too slow to arrive, so that each step still moves the answer.
    return code.descend(*loaves(rng), rng.choice([0.01, 0.02]), rng.size(2, 100))


@check("Copes with one example, negative numbers, no steps and a walk that diverges", cases=4)
def unusual(code, rng):
    xs, ys = [rng.choice([-2, -1, 2])], [rng.randint(-30, -10)]
    return [code.descend(xs, ys, rate, steps) for rate, steps in [(0.05, 3), (0.05, 0), (1, 3)]]
