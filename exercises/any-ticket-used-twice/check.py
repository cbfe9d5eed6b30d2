from grader import check


@check("Finds a repeat, and None when there is none", cases=8)
def one_repeat(code, rng):
    tickets = rng.sample(range(100), rng.size(3, 40))
    # In turn: as far from its twin as it can be, next to it, and ticket number 0.
    repeated = [[*tickets, tickets[0]], [*tickets, tickets[-1]], [0, *tickets, 0]][rng.case % 3]
    return code.first_repeat(repeated), code.first_repeat(tickets), code.first_repeat([])


@check("Of several repeats, finds the one that comes back first", cases=6)
def several_repeats(code, rng):
    tickets = rng.sample(range(100), rng.size(3, 40))
    low, middle, high = sorted(tickets[:3])
    # The answer is not the first shown, the last, the smallest, the largest or the commonest.
    return code.first_repeat([low, middle, high, *tickets[3:], middle, high, low, low])


@check("Keeps up with 200,000 tickets", slowdown=35)
def keeps_up(code, rng):
    tickets = rng.sample(range(2_000_000), rng.size(3, 199_999))
    # Roughly in order, so that a sorted list of those seen is quick enough too.
    tickets.sort(key=lambda ticket: ticket + 50_000 * rng.random())
    return code.first_repeat([*tickets, rng.choice(tickets)])
