from grader import check


def case(rng):
    points = [[rng.random(), rng.random()] for _ in range(60)]
    return [rng.random(), rng.random()], points, rng.choices("abc", k=60), rng.randint(1, 9)


@check("Takes the vote of the nearest points", cases=20)
def votes(code, rng):
    return code.classify(*case(rng))
