from statistics import fmean

from grader import check

EQUIVALENT = {
    "x - x_mean -> x + x_mean": "The deviations of y sum to 0, so shifting x changes nothing.",
    "y - y_mean -> y + y_mean": "The deviations of x sum to 0, so shifting y changes nothing.",
}


def days(rng, temperatures, slope=-2):
    """The temperatures, and takings that lie near a line."""
    usual = 60 - 10 * slope
    return temperatures, [round(usual + slope * x + rng.uniform(-9, 9)) for x in temperatures]


def mild(rng, count):
    """Different temperatures, in no order, so that any two days settle a line."""
    return rng.sample(range(25), count)


@check("Measures the line and the guess on the test days", weight=2)
def typical(code, rng):
    train = days(rng, mild(rng, rng.size(3, 25)))
    test = days(rng, mild(rng, rng.size(2, 12)))
    return code.line_vs_guess(*train, *test)


@check("Puts the line first even when the guess wins", cases=6)
def guess_wins(code, rng):
    x_train, y_train = days(rng, [0, 24, *mild(rng, rng.size(0, 10))], slope=[2, -2][rng.case % 2])
    # The trend has gone: every test day is an average one, however cold or hot.
    x_test = [rng.choice([-5, 30]) + rng.randint(-3, 3) for _ in range(rng.size(2, 8))]
    y_test = [round(fmean(y_train)) + rng.randint(-3, 3) for _ in x_test]
    return code.line_vs_guess(x_train, y_train, x_test, y_test)


@check("Counts every day, when temperatures repeat or have decimals", cases=6)
def repeats(code, rng):
    def readings(count):
        x, y = days(rng, [round(x + rng.uniform(-0.9, 0.9), 1) for x in mild(rng, count)])
        # The first day comes again exactly, and once more with other takings.
        return [*x, x[0], x[0]], [*y, y[0], y[0] + rng.randint(3, 9) + 0.5]

    x_train, y_train = readings(rng.size(1, 12))
    return code.line_vs_guess([*x_train, -2.5], [*y_train, 85], *readings(rng.size(1, 20)))


@check("Follows the line beyond the training days, even below zero", cases=6)
def extrapolates(code, rng):
    x_train = [0, 10, *rng.sample(range(1, 10), rng.size(0, 4))]
    y_train = [50 - 4 * x + rng.randint(-3, 3) for x in x_train]
    # Hidden case 1 is the least allowed: two training days and one test day.
    x_test = rng.sample(range(20, 35), rng.size(1, 15))
    return code.line_vs_guess(x_train, y_train, x_test, [rng.randint(0, 5) for _ in x_test])
