from grader import check


@check("Keeps up", slowdown=50)
def keeps_up(code, rng):
    return code.longest([rng.random() for _ in range(rng.size(2, 20_000))])
