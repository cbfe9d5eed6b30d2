from statistics import fmean

from grader import check

EQUIVALENT = {
    "a + b * x - y -> a + b * x + y": "Fitting −y mirrors the walk, and leaves every loss alone."
}


def examples(rng):
    """With x from 1 to 2, rates up to 0.1 never overshoot, and rates from 0.6 always diverge."""
    xs = [tenths / 10 for tenths in rng.sample(range(10, 21), rng.size(3, 10))]
    return xs, [round(5 + 30 * x) + rng.randint(-3, 3) for x in xs]


@check("Finds the loss that one rate reaches", cases=5)
def one_rate(code, rng):
    return code.try_rates(*examples(rng), [rng.choice([0.01, 0.02])], rng.size(1, 20))


@check("Picks the best rate, giving each a fresh start", cases=8, weight=2)
def several_rates(code, rng):
    xs, ys = examples(rng)
    # This rate only just converges, so the largest that does is not the best.
    zigzag = round(0.99 / (1 + fmean(x**2 for x in xs)), 3)
    # The winner takes each place in turn, and is neither the largest rate nor the smallest.
    rates = rng.sample([0.01, zigzag, 0.6], 3)
    rates.insert((rng.case + 1) % 4, rng.choice([0.03, 0.05]))
    return code.try_rates(xs, ys, rates, rng.size(2, 20))


@check("Picks the least bad when every rate diverges", cases=3)
def all_diverge(code, rng):
    return code.try_rates(*examples(rng), rng.sample([0.6, 0.8, 1.0], 3), rng.size(2, 20))
