from streets import street

from grader import check

EQUIVALENT = {
    "zip(u, v) -> zip(v, u)": "A dot product is the same either way round.",
    "dot(w, x) -> dot(x, w)": "A dot product is the same either way round.",
}

# Values of y(w·x + b), by where they put an example.
SAFE = [1.5, 2, 3, 4, 6]
IN_THE_STREET = [0.25, 0.5, 0.75]
CROSSED = [-1.5, -2, -3, -5]

PRICES = [10, 0.5, 3, 0.01, 250, 1]


def loss(code, rng, agreements):
    return code.soft_margin_loss(*street(rng, agreements), PRICES[rng.case % len(PRICES)])


def some(rng, agreements):
    return rng.choices(agreements, k=rng.size(1, 8))


@check("With every row on or behind its kerb, only the weights cost", cases=5)
def no_slack(code, rng):
    return loss(code, rng, [1, *some(rng, SAFE)])


@check("Rows in the street pay, even on their own side", cases=6)
def in_the_street(code, rng):
    return loss(code, rng, some(rng, IN_THE_STREET) + some(rng, SAFE))


@check("Rows on or over the boundary pay in proportion", cases=6)
def crossed(code, rng):
    return loss(code, rng, [*some(rng, CROSSED), (0, -0.5)[rng.case % 2], *some(rng, SAFE)])


@check("Repeated rows, a lone row, and weights that are small or zero", cases=5)
def edges(code, rng):
    w, b, X, y = street(rng, [rng.choice(CROSSED), rng.choice(IN_THE_STREET)])
    C = rng.randint(2, 9)
    return [
        code.soft_margin_loss(w, b, X * 2, y * 2, C),
        code.soft_margin_loss(w, b, X[:1], y[:1], C),
        code.soft_margin_loss([weight / 1000 for weight in w], b / 1000, X, y, C / 1000),
        code.soft_margin_loss([0] * len(w), b, X, y, C),
    ]
