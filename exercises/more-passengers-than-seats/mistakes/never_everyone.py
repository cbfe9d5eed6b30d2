"""You leave out the case in which everyone turns up. `range` stops one short of its end."""


def chance_of_too_many(tickets, seats, turn_up):
    return sum(chance_of_exactly(k, tickets, turn_up) for k in range(seats + 1, tickets))
