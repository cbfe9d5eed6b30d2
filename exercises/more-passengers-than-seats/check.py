from grader import check


@check("Finds the chance for a small plane", cases=6, weight=2)
def small(code, rng):
    seats = rng.size(2, 12)
    return code.chance_of_too_many(seats + rng.randint(2, 4), seats, rng.randint(60, 95) / 100)


@check("Finds the chance for a large plane", cases=3)
def large(code, rng):
    seats = rng.size(60, 180)
    return code.chance_of_too_many(seats + seats // 10, seats, rng.randint(84, 92) / 100)


@check("Copes when the outcome is certain", cases=4)
def certain(code, rng):
    seats = rng.size(3, 30)
    tickets, turn_up = [(seats, 0.9), (seats + 2, 1.0), (seats - 1, 0.9), (seats + 2, 0.0)][
        rng.case % 4
    ]
    return code.chance_of_too_many(tickets, seats, turn_up)
