import math

from grader import at_most, check, mean_squared_error

# Ten times what the waves account for. A straight line scores over 2.
CLOSE = at_most(0.2)

EQUIVALENT = dict.fromkeys(
    [
        "[1.0, 10.0, 100.0] -> [2.0, 10.0, 100.0]",
        "[1.0, 10.0, 100.0] -> [1.0, 11.0, 100.0]",
        "[1.0, 10.0, 100.0] -> [1.0, 10.0, 101.0]",
        "[0.01, 0.1, 1.0] -> [1.01, 0.1, 1.0]",
        "[0.01, 0.1, 1.0] -> [0.01, 1.1, 1.0]",
        "[0.01, 0.1, 1.0] -> [0.01, 0.1, 2.0]",
    ],
    "The search still has a good setting to find.",
)


def error(code, rng, swing, ripple=0.0, hours=(0.2, 23.8)):
    """The MSE on a new tide. A ripple, at twice its pace, makes it rise faster than it falls."""
    level, phase = rng.uniform(7, 10), rng.uniform(0, math.tau)

    def readings(times):
        X = [[round(time, 2)] for time in rng.sample(times, len(times))]
        angles = [phase + math.tau * time / 12.4 for (time,) in X]
        depths = [level + swing * math.sin(a) + ripple * math.sin(2 * a) for a in angles]
        return X, [round(rng.gauss(depth, 0.15), 2) for depth in depths]

    # One reading in every 12 minutes: a long gap would make the score a matter of luck.
    training = readings([(slot + rng.random()) / 5 for slot in range(120)])
    X_new, depths = readings([rng.uniform(*hours) for _ in range(150)])
    return mean_squared_error(code.predict_tide(*training, X_new), depths)


@check("Follows a gentle tide", expect=CLOSE)
def gentle(code, rng):
    return error(code, rng, swing=2.5)


@check("Follows a great tide that rises faster than it falls", expect=CLOSE)
def lopsided(code, rng):
    return error(code, rng, swing=4.5, ripple=0.3)


@check("Answers for just a part of the day", expect=CLOSE)
def part(code, rng):
    start = rng.choice([1, 13])
    return error(code, rng, swing=3, hours=(start, start + 10))
