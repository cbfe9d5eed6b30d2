from grader import check

FOODS = ["beans", "cod", "dates", "eggs", "figs", "kale", "leeks", "nuts", "oats", "rye", "tea"]


def survivors(code, rng, ps, alpha):
    """The answer for these p-values, which are in order. The smallest has the last name."""
    foods = sorted(rng.sample(FOODS, len(ps)), reverse=True)
    return code.survivors(dict(rng.sample(list(zip(foods, ps)), len(ps))), alpha)


def just_passing(m, count, alpha):
    """The smallest p-values of m, each just under its own limit and over the one before."""
    return [round(alpha / (m - i + 0.5), 5) for i in range(count)]


@check("Relaxes the limit after each survivor", cases=6, weight=2)
def typical(code, rng):
    m, alpha = rng.size(3, 11), rng.choice([0.01, 0.05, 0.1])
    count = rng.randint(2, m - 1)
    rest = sorted(rng.randint(11, 99) / 100 for _ in range(m - count))
    return survivors(code, rng, just_passing(m, count, alpha) + rest, alpha)


@check("Stops at the first failure", cases=4)
def stops(code, rng):
    m = rng.size(3, 11)
    count = rng.randint(0, m - 2)
    # These are equal, and only the first of them is over its limit.
    rest = [round(0.05 / (m - count - 0.5), 5)] * (m - count)
    return survivors(code, rng, just_passing(m, count, 0.05) + rest, 0.05)


@check("Keeps a p-value that is exactly at its limit", cases=2)
def exactly(code, rng):
    # Halving is exact in floating point, so multiplying the p-value gives the same answer.
    alpha = rng.choice([0.01, 0.05, 0.1])
    return survivors(code, rng, [alpha / 2, alpha], alpha)


@check("Copes with one food, and with none", cases=3)
def few(code, rng):
    return survivors(code, rng, [[0.04], [0.06], []][rng.case % 3], 0.05)
