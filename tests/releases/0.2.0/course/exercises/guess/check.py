from songs import songs

from grader import accuracy, at_least, at_most, check, mean_squared_error


@check("Comes close", expect=at_most(1.5, relative=True))
def close(code, rng):
    spans = songs(rng)
    return mean_squared_error(code.guess(spans), [x / 2 + rng.uniform(1, 2) for x in spans])


@check("Tells the heavy from the light", expect=at_least(0.9))
def heavy(code, rng):
    spans = songs(rng)
    return accuracy([x > 50 for x in code.guess(spans)], [x > 100 for x in spans])
