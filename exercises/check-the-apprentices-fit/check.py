from regressions import rows

from grader import check

EQUIVALENT = dict.fromkeys(
    [
        "zip(u, v) -> zip(v, u)",
        "dot(row, b) -> dot(b, row)",
        "dot(column, misses) -> dot(misses, column)",
    ],
    "A dot product is the same either way round.",
)


def jobs(rng):
    """A design matrix, prices, and their least-squares coefficients."""
    features = rows(rng, features=1 + rng.case % 3, spare=rng.size(0, 5))
    best = [rng.randint(20, 40), *(rng.randint(2, 9) for _ in features[0])]
    X, y = [], []
    for row in features:
        # Each job comes twice, as far above the fit as below it, so the residuals cancel.
        price, miss = sum(b * x for b, x in zip(best, [1, *row])), rng.randint(1, 6)
        X += [[1, *row], [1, *row]]
        y += [price + miss, price - miss]
    return X, y, best


@check("Measures the leans of a fit that is off", cases=6, weight=2)
def off(code, rng):
    X, y, best = jobs(rng)
    direction = -1 if rng.case % 2 else 1
    return code.leans(X, y, [b + direction * rng.choice([0.5, 1.25, 2]) for b in best])


@check("Tells the best fit from one that is nearly right", cases=3)
def nearly(code, rng):
    X, y, best = jobs(rng)
    return code.leans(X, y, best), code.leans(X, y, [best[0] + 1, *best[1:]])
