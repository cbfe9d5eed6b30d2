from statistics import fmean, pstdev

from grader import check


def overload(code, rng, z):
    """The answer for a limit that is about z standard deviations above the mean total."""
    cars = [rng.randint(2, 4) / 2 for _ in range(rng.size(3, 20))]
    weights = [*cars, cars[0], rng.randint(8, 20)]
    n = rng.randint(40, 150)
    limit = round(n * fmean(weights) + z * pstdev(weights) * n**0.5)
    return code.chance_of_overload(weights, n, limit)


@check("Finds the chance when the usual load is under the limit", cases=6, weight=2)
def under(code, rng):
    return overload(code, rng, rng.uniform(0.5, 3))


@check("Finds the chance when the usual load is over the limit", cases=3)
def over(code, rng):
    return overload(code, rng, rng.uniform(-2, -0.5))
