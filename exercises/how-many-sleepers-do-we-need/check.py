from statistics import NormalDist

from grader import check, raised


def size(code, rng, alpha, power, sign=1):
    """The answer for a trial whose unrounded size is well clear of a whole number.

    In even cases the nearest whole number is the one below, which catches `round`.
    """
    z = NormalDist().inv_cdf(1 - alpha / 2) + NormalDist().inv_cdf(power)
    low, high = (0.55, 0.95) if rng.case % 2 else (0.05, 0.45)
    while True:
        effect, sigma = rng.randint(5, 40), rng.randint(40, 90)
        if low < 2 * (z * sigma / effect) ** 2 % 1 < high:
            return code.group_size(sign * effect, sigma, alpha, power)


@check("Finds the size for the usual alpha and power", cases=4)
def usual(code, rng):
    return size(code, rng, 0.05, 0.8)


@check("Finds the size for any alpha and power", cases=6)
def other(code, rng):
    return size(code, rng, rng.choice([0.001, 0.01, 0.1, 0.2]), rng.choice([0.5, 0.7, 0.9, 0.99]))


@check("Accepts a negative effect, and raises ValueError for 0", cases=2)
def signs(code, rng):
    refused = raised(code.group_size, 0, rng.randint(40, 90), 0.05, 0.8)
    return refused, size(code, rng, 0.05, 0.9, sign=-1)
