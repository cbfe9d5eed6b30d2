from grader import check


def convert(code, rng, a):
    b = rng.choice([-0.75, -0.5, 0.25, 0.5, 0.75])
    x_stats = rng.randrange(60, 130, 10), rng.randrange(15, 45, 5)
    y_stats = rng.randrange(800, 1500, 100), rng.randrange(100, 300, 50)
    return code.unscale(a, b, x_stats, y_stats)


@check("Converts a line that passes through the two means", cases=8)
def through_the_means(code, rng):
    return convert(code, rng, 0)


@check("Converts a line that passes above or below them", cases=8)
def off_centre(code, rng):
    return convert(code, rng, rng.choice([-0.5, -0.25, 0.25, 0.5]))
