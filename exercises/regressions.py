"""Cases for the exercises on regression with many features."""


def rows(rng, features, spare):
    """Whole-number rows that fix one best fit, with `spare` more than that takes."""
    # One row, and a step from it along each feature: so no feature is close to a mix of the rest.
    first = [rng.randint(1, 5) for _ in range(features)]
    X = [first]
    for i in range(features):
        X.append([*first[:i], first[i] + rng.randint(3, 6), *first[i + 1 :]])
    # The spare rows' features rise together, so that fitting each one alone goes wrong.
    for _ in range(spare):
        size = rng.randint(3, 9)
        X.append([size + rng.randint(-2, 2) for _ in first])
    return rng.sample(X, len(X))


def labels(rng, X):
    """Labels near a plane that misses the origin, and has weights of both signs."""
    intercept = rng.randint(60, 120) * (-1 if rng.case % 4 == 3 else 1)
    weights = [rng.randint(4, 12) * (-1) ** i for i in range(len(X[0]))]
    return [intercept + sum(w * x for w, x in zip(weights, row)) + rng.randint(-5, 5) for row in X]


def sample(rng, features):
    """X and y, with more rows than weights."""
    X = rows(rng, features, spare=rng.size(1, 25))
    return X, labels(rng, X)


def in_mixed_units(rng):
    """X and y, where the features have decimals, negative values and very different sizes."""
    X, y = sample(rng, features=3)
    return [[a / 10, b - 6, 10 * c] for a, b, c in X], [label / 100 for label in y]


def with_repeats(rng):
    """X and y, where one row comes three times: twice with one label, and once with another."""
    X, y = sample(rng, features=2)
    return [*X, X[0], X[0]], [*y, y[0], y[0] + rng.randint(20, 40)]


def noisy_sample(rng, features):
    """X and y that no plane fits exactly, because one row comes twice with different labels."""
    X, y = sample(rng, features)
    return [*X, list(X[0])], [*y, y[0] + rng.randint(5, 15)]
