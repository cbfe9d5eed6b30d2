from itertools import pairwise
from math import comb, sqrt

from grader import at_most, check

EQUIVALENT = {
    "range(2000) -> range(1999)": "Any generous number of resamples will do.",
    "range(2000) -> range(2001)": "Any generous number of resamples will do.",
}


def exact_error(values):
    """The standard deviation of the median over every possible resample. The length is odd."""
    n = len(values)
    # The median is among the lowest i values if more than half of the draws are.
    at_most_rank = [
        sum(comb(n, k) * i**k * (n - i) ** (n - k) for k in range(n // 2 + 1, n + 1)) / n**n
        for i in range(n + 1)
    ]
    chances = [(x, high - low) for x, (low, high) in zip(sorted(values), pairwise(at_most_rank))]
    mean = sum(x * p for x, p in chances)
    return sqrt(sum((x - mean) ** 2 * p for x, p in chances))


def day_rates(rng, count):
    """Evenly spread rates, and one far higher, which moves the mean's error but not the median's.

    Clumps and gaps near the middle would make a correct answer vary much more from run to run.
    """
    low, step = rng.randint(60, 120), rng.randint(3, 12)
    rates = [low + step * i + rng.randint(0, step) for i in range(count - 1)]
    return rng.sample([*rates, 20 * rates[-1]], count)


def relative_error(code, earnings):
    answer = code.median_error(earnings)
    assert isinstance(answer, int | float), "Return one number: the standard error."
    return abs(answer / exact_error(earnings) - 1)


# With 2,000 resamples a correct answer has a standard deviation of 1.5%, a tenth of the margin.
@check("Is within 15% for a small survey", cases=2, expect=at_most(0.15))
def small(code, rng):
    return relative_error(code, day_rates(rng, 21 + 2 * rng.size(0, 2)))


@check("Is within 15% for a larger survey", expect=at_most(0.15))
def larger(code, rng):
    return relative_error(code, day_rates(rng, 41 + 2 * rng.randint(0, 10)))
