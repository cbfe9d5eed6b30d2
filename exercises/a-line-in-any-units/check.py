from grader import check


def jobs(rng, unit):
    """Distances and costs. The noise is too small to bring the intercept or the slope near 0."""
    km = rng.sample(range(5, 100, 5), rng.size(3, 15))
    return [unit * each for each in km], [200 + 4 * each + rng.randint(-3, 3) for each in km]


@check("Arrives at the best line, whatever the unit", cases=6)
def arrives(code, rng):
    return code.scaled_descent(*jobs(rng, (1000, 1, -1000)[rng.case % 3]), 0.3, 40)


@check("Stops part of the way, after exactly that many steps", cases=8)
def part_way(code, rng):
    # Only an unfinished walk shows which deviation was used, and where it began.
    xs, ys = jobs(rng, (1000, 1)[rng.case % 2])
    return code.scaled_descent(xs, ys, rng.choice([0.01, 0.02]), rng.size(1, 100))
