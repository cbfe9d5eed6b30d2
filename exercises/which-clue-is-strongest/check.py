from statistics import correlation

from measurements import paired, readings

from grader import check

EQUIVALENT = {
    "correlation(clues[name], prices) -> correlation(prices, clues[name])": "It is symmetric."
}
NAMES = ["age", "gears", "weight", "mileage", "height"]


def weaker_clue(rng, prices, strength):
    """A clue that is clearly weaker, in units so large that its covariance is the larger."""
    while True:
        values = [10_000 * each for each in readings(rng, len(prices))]
        if 0.1 < abs(correlation(values, prices)) < strength - 0.05:
            return values


def bicycles(rng, slope):
    strong, prices = paired(rng, rng.size(4, 20), slope)
    strength = abs(correlation(strong, prices))
    count = 0 if rng.case == 2 else rng.size(1, 4)
    columns = [weaker_clue(rng, prices, strength) for _ in range(count)]
    columns.insert(rng.case % (count + 1), strong)
    return dict(zip(rng.sample(NAMES, len(columns)), columns)), prices


@check("Finds the strongest clue, whatever its unit", cases=6)
def rising(code, rng):
    return code.strongest_clue(*bicycles(rng, slope=2))


@check("Finds a clue that lowers the price, and keeps its sign", cases=6)
def falling(code, rng):
    return code.strongest_clue(*bicycles(rng, slope=-2))
