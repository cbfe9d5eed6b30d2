from grader import check


@check("Sends each customer to the till that is free first", cases=8, weight=2)
def typical(code, rng):
    tills = 2 + rng.case % 4
    # The first customer is so slow that their till must miss its next turn.
    minutes = [rng.randint(20, 30), *rng.choices(range(1, 10), k=tills + rng.size(1, 150))]
    return code.leaving_times(minutes, tills)


@check("Copes with one till, and with tills to spare", cases=4)
def extremes(code, rng):
    minutes = rng.choices(range(1, 10), k=rng.size(3, 20))
    return code.leaving_times(minutes, 1), code.leaving_times(minutes, len(minutes) + 1)
