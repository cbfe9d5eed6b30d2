"""Crates of measured fruit, for the exercises of the first two levels."""

KINDS = ["apple", "medlar", "pear", "quince"]


def measurements(rng, features):
    """Different sizes, to a tenth of a centimetre."""
    return [tenths / 10 for tenths in rng.sample(range(50, 100), features)]


def crate(rng, n, features):
    """X and y for at least two fruits, of at least two kinds."""
    y = [*rng.sample(KINDS, 2), *rng.choices(KINDS, k=n - 2)]
    rng.shuffle(y)
    return [measurements(rng, features) for _ in y], y
