from grader import check


def ends(rng):
    """Four different heights, smallest first."""
    return [tenths / 10 for tenths in sorted(rng.sample(range(40, 120), 4))]


def crop(rng, low, high):
    """Heights from low to high, largest first so that they are never in order."""
    return [high, low, *(round(rng.uniform(low, high), 1) for _ in range(rng.size(0, 10)))]


def either_way(code, rng, first, second):
    return code.overlap(second, first) if rng.case % 2 else code.overlap(first, second)


@check("Finds the overlap, whichever crop is taller", cases=6)
def partly(code, rng):
    a, b, c, d = ends(rng)
    return either_way(code, rng, crop(rng, a, c), crop(rng, b, d))


@check("Copes with one range inside the other", cases=4)
def inside(code, rng):
    a, b, c, d = ends(rng)
    return either_way(code, rng, crop(rng, a, d), crop(rng, b, c) if rng.case < 2 else [b])


@check("Tells ranges that touch from ranges that do not meet", cases=4)
def touching_or_apart(code, rng):
    a, b, c, d = ends(rng)
    return either_way(code, rng, crop(rng, a, b), crop(rng, c if rng.case < 2 else b, d))
