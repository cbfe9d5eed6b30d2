"""You count a plane that is exactly full. Everyone has a seat then, so start one higher."""


def chance_of_too_many(tickets, seats, turn_up):
    return sum(chance_of_exactly(k, tickets, turn_up) for k in range(seats, tickets + 1))
