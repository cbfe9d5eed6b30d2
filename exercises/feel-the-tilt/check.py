from grader import check


@check("Finds the three tilts when the curve is too high", cases=8)
def too_high(code, rng):
    xs = rng.sample(range(1, 13), rng.size(3, 10))
    a, b, c = rng.sample(range(2, 7), 3)
    # Every error is positive, so no slip can cancel out.
    ys = [a + b * x + c * x**2 - rng.randint(1, 5) for x in xs]
    return code.curve_gradient(a, b, c, xs, ys)


@check("Copes with errors of both signs, negative numbers and one example", cases=8)
def mixed(code, rng):
    xs = [rng.randint(-6, 6) / 2 for _ in range(rng.size(1, 10))]
    ys = [rng.randint(-20, 20) for _ in xs]
    return code.curve_gradient(*(rng.randint(-6, 6) / 2 for _ in range(3)), xs, ys)
