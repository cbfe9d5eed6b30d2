from grader import check


@check("Halves the range until it finds the secret", cases=10)
def typical(code, rng):
    low = rng.randint(0, 9)
    high = low + rng.size(9, 1000)
    return code.guesses(low, high, rng.randint(low, high))


@check("Finds a secret at either end", cases=4)
def either_end(code, rng):
    # Over a power of two, the first middle must be rounded and any slip at an end moves a guess.
    low = rng.randint(1, 9)
    high = low + 2 ** rng.size(3, 29) - 1
    return code.guesses(low, high, low), code.guesses(low, high, high)


@check("Stops as soon as a guess is right", cases=4)
def at_once(code, rng):
    secret = rng.randint(20, 99)
    reach = rng.size(1, 20)
    return [code.guesses(secret - gap, secret + gap, secret) for gap in (reach, 0)]
