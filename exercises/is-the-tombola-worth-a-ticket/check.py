from grader import check


def prize_table(rng):
    values = rng.sample(range(5, 101, 5), rng.size(2, 6))
    return {value: rng.randint(1, 9) for value in values}


@check("Counts the tickets that win nothing", cases=6, weight=2)
def typical(code, rng):
    prizes = prize_table(rng)
    tickets = sum(prizes.values()) + rng.size(5, 400)
    return code.ticket_profit(prizes, tickets, rng.randint(1, 4))


@check("Copes when every ticket wins", cases=3)
def all_win(code, rng):
    prizes = prize_table(rng)
    return code.ticket_profit(prizes, sum(prizes.values()), rng.randint(1, 4) + 0.5)
