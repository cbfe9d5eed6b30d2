"""Crates of measured fruit, for the exercises of the first two levels."""

KINDS = ["apple", "medlar", "pear", "quince"]


def measurements(rng, features):
    """Different sizes, to a tenth of a centimetre."""
    return [tenths / 10 for tenths in rng.sample(range(50, 100), features)]


def lookalikes(rng):
    """X and y in which rows repeat, under one label and under two, and one label holds another."""
    a, b, c = ([size, size + rng.randint(1, 3)] for size in rng.sample(range(4, 12), 3))
    return [a, b, a, c, b], ["apple", "crab apple", "apple", "crab apple", "apple"]


def crate(rng, n, features):
    """X and y for at least two fruits, of at least two kinds."""
    y = [*rng.sample(KINDS, 2), *rng.choices(KINDS, k=n - 2)]
    rng.shuffle(y)
    return [measurements(rng, features) for _ in y], y
