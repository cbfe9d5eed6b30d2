from grader import check, give_input, printed


@check("Greets a ringed bird", cases=1)
def greets(code, rng):
    give_input(code, f"owl {rng.randint(1, 99)}")
    return printed(code)
