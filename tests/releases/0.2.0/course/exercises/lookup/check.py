from grader import check


@check("Reads the file", cases=3)
def reads(code, rng):
    return code.name_of(rng.randrange(3))
