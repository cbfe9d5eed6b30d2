from measurements import readings

from grader import check


def days(rng, intercept, slope):
    """Temperatures, and sales that lie near this line but never on it."""
    degrees = [2 * each for each in readings(rng, rng.size(3, 14), 2, 17)]
    degrees.append(degrees[0])  # Lost to a dictionary of days by temperature.
    return degrees, [intercept + slope * t + rng.choice([-2, -1, 1, 2]) for t in degrees]


@check("Scores a line that fits well", weight=2)
def good(code, rng):
    intercept, slope = rng.randint(200, 240), rng.choice([-4, 3, 5])
    return code.r_squared(*days(rng, intercept, slope), intercept, slope)


@check("Gives a negative score to a line that is worse than the mean", cases=6)
def bad(code, rng):
    intercept = rng.randint(80, 120)
    return code.r_squared(*days(rng, intercept, 3), intercept, -1.5)
