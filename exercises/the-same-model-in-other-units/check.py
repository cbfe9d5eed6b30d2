from grader import check

SCALES = [1.8, 0.04, 2.5, 100, -0.5]


def model(rng, shifts):
    count = rng.size(1, 4)
    slopes = [rng.randint(2, 12) * rng.choice([-1, 1]) for _ in range(count)]
    units = list(zip(rng.sample(SCALES, count), rng.choices(shifts, k=count)))
    # The fraction keeps the new intercept away from 0, where rounding errors would show.
    return [rng.randint(50, 200) + 0.37, *slopes], units


@check("Converts to larger and smaller units", cases=6)
def scaled(code, rng):
    return code.convert(*model(rng, shifts=[0]))


@check("Converts to units that start from another zero", cases=8, weight=2)
def shifted(code, rng):
    return code.convert(*model(rng, shifts=[32, -10, 273, 5]))
