from grader import check

WIDTHS = [10, 25, 50, 100]


def parcels(rng, width, bins):
    """A weight inside each of these bins, and never on an edge."""
    return [number * width + rng.randrange(1, width) for number in bins]


@check("Counts the parcels in each bin")
def typical(code, rng):
    width = rng.choice(WIDTHS)
    grams = parcels(rng, width, [1, 2, 0, *rng.choices(range(4), k=rng.size(0, 60))])
    return code.bin_counts([*grams, grams[0]], width)


@check("Keeps empty bins, at the start too", cases=6)
def gaps(code, rng):
    width = rng.choice(WIDTHS)
    bins = rng.sample(range(1, 14, 2), rng.size(1, 5))
    return code.bin_counts(parcels(rng, width, bins), width)


@check("Puts a weight on an edge in the bin that starts there", cases=6)
def edges(code, rng):
    width = rng.choice(WIDTHS)
    grams = [width * rng.randint(1, 4) for _ in range(rng.size(2, 12))]
    return code.bin_counts([*grams, width - 1], width)
