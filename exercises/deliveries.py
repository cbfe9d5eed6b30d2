"""A courier's distances and times, for the exercises that fit a line."""


def distances(rng, count):
    """Different distances, in no order, to a tenth of a kilometre."""
    return [tenths / 10 for tenths in rng.sample(range(5, 150), count)]


def exact_distance(rng):
    """A distance to repeat. Floats hold halves exactly, so the variance comes out as exactly 0.

    Three rides of 0.1 km would not do: their mean is not 0.1, and right answers would disagree.
    """
    return rng.randint(2, 24) / 2


def times(rng, km, intercept=5, slope=3):
    """Minutes near a line, to a tenth."""
    return [round(intercept + slope * each + rng.uniform(-3, 3), 1) for each in km]
