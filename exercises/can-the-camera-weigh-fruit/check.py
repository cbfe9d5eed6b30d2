from grader import check

EQUIVALENT = {
    f"mse(y_test, {name}) -> mse({name}, y_test)": "An error has the same square either way round."
    for name in ("predicted", "guesses")
}


def weights(rng, n, lightest):
    return rng.sample(range(lightest, lightest + 50), n)


def camera(rng, y_test, worst):
    """Predictions that are too high and too low in turn."""
    return [grams + (-1) ** i * rng.randint(2, worst) for i, grams in enumerate(y_test)]


@check("Finds both mean squared errors", cases=8, weight=2)
def typical(code, rng):
    # The test fruit is heavier, so that its mean is never the training mean.
    y_test = weights(rng, rng.size(2, 20), 150)
    y_train = weights(rng, len(y_test) + rng.randint(1, 3), 100)
    return code.camera_vs_guess(y_train, y_test, camera(rng, y_test, 9))


@check("Copes with a perfect camera, and with a useless one", cases=4)
def extremes(code, rng):
    y_test = weights(rng, rng.size(3, 20), 100)
    predicted = [grams + 300 for grams in y_test] if rng.case % 2 else y_test
    return code.camera_vs_guess(weights(rng, 2, 150), y_test, predicted)


@check("Copes with decimals, repeated weights and a single fruit", cases=4)
def small(code, rng):
    if rng.case % 2:
        y_train, y_test = ([a, b, a] for a, b in (weights(rng, 2, 100), weights(rng, 2, 150)))
        return code.camera_vs_guess(y_train, y_test, [y_test[0] + 9, *y_test[1:]])
    y_train, y_test, predicted = ([rng.randint(low, low + 40) / 1000] for low in (100, 150, 200))
    return code.camera_vs_guess(y_train, y_test, predicted)
