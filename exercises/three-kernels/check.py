from grader import check

EQUIVALENT = dict.fromkeys(
    [
        "zip(x, z) -> zip(z, x)",
        "dot(x, z) -> dot(z, x)",
        "poly(x, z, gamma, degree, coef0) -> poly(z, x, gamma, degree, coef0)",
        "rbf(x, z, gamma) -> rbf(z, x, gamma)",
        "sigmoid(x, z, gamma, coef0) -> sigmoid(z, x, gamma, coef0)",
        "likeness(x, z) -> likeness(z, x)",
    ],
    "A kernel is the same either way round.",
)

KERNELS = ["poly", "rbf", "sigmoid"]

# gamma, degree and coef0. A small gamma keeps tanh and exp from flattening out and hiding a slip.
SETTINGS = [(0.1, 2, 0.5), (0.05, 3, -1), (0.25, 4, 0), (0.2, 1, 2), (2, 3, 1), (0.03, 5, -0.5)]


def settings(rng):
    return SETTINGS[rng.case % len(SETTINGS)]


def scent(rng):
    """A row of whole numbers, or of decimals, with as many features as the others of its case."""
    features = (2, 3, 1, 5, 4)[rng.case % 5]
    if rng.case % 2:
        return [rng.randint(-15, 15) / 10 for _ in range(features)]
    return [rng.choice([-2, -1, 1, 2, 3]) for _ in range(features)]


def table(code, rng, kernel):
    # The table is wide, square and tall in turn. The last row of Z points against the first of X.
    n = rng.size(2, 5)
    X = [scent(rng) for _ in range(n)]
    Z = [scent(rng) for _ in range(n - rng.case % 3)] + [[-value for value in X[0]]]
    return code.gram(X, Z, kernel, *settings(rng))


@check("The polynomial kernel", cases=12)
def poly(code, rng):
    return table(code, rng, "poly")


@check("The RBF kernel", cases=12)
def rbf(code, rng):
    return table(code, rng, "rbf")


@check("The sigmoid kernel", cases=12)
def sigmoid(code, rng):
    return table(code, rng, "sigmoid")


@check("Single rows, repeated rows, and a list against itself", cases=3)
def shapes(code, rng):
    x, z = scent(rng), scent(rng)
    rows = [x, z, x, [0] * len(x)]
    pairs = [([x], [z]), ([z], rows), (rows, rows)]
    return [code.gram(X, Z, KERNELS[rng.case % 3], *settings(rng)) for X, Z in pairs]
