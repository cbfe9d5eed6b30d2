"""Lists of measurements, for the exercises on spread and covariance."""


def readings(rng, count, low=10, high=99):
    """Whole numbers. No two are equal, so two or more always have a spread."""
    return rng.sample(range(low, high + 1), count)


def with_repeats(rng, low=10, high=99):
    """Decimals, most of them the same. Quarters, so that their sums are exact."""
    values = [each + 0.25 for each in readings(rng, rng.size(2, 8), low, high)]
    return values + [min(values)] * len(values)


def paired(rng, count, slope):
    """Two lists, of which the second roughly follows the first, with this slope."""
    xs = [5 * each for each in readings(rng, count, 1, 40)]
    ys = [500 + slope * x + rng.randint(-2, 2) for x in xs]
    # Lifting the high end keeps the trend's sign whatever the noise, and bends the line.
    ys[xs.index(max(xs) if slope > 0 else min(xs))] += 200
    return xs, ys
