from grader import check


@check("Rounds down", cases=1)
def rounds_down(code, rng):
    return code.mean([2 * rng.randint(1, 9), 1])
