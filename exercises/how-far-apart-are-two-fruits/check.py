from grader import check

EQUIVALENT = {"zip(x, z) -> zip(z, x)": "A gap has the same square either way round."}


def two_fruits(rng, features):
    """Fruits that differ in every feature, with gaps of both signs."""
    x = [rng.randint(6, 12) for _ in range(features)]
    return x, [value + (-1) ** i * rng.randint(2, 5) for i, value in enumerate(x)]


@check("Measures with two features", cases=5)
def two_features(code, rng):
    return code.distance(*two_fruits(rng, 2))


@check("Measures with any number of features", cases=6)
def any_number(code, rng):
    return code.distance(*two_fruits(rng, (3, 1, 8)[rng.case % 3]))


@check("Copes with decimals, negative values, repeats and identical fruits", cases=4)
def unusual(code, rng):
    x, z = ([(value - 9) / 10 for value in fruit] for fruit in two_fruits(rng, 3))
    x[0], z[0] = -rng.randint(1, 9) / 10, rng.randint(1, 9) / 10
    return code.distance(x + x[:1], z + z[:1]), code.distance(x, x)
