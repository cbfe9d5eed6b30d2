from math import comb


def chance_of_exactly(k, n, p):
    """The probability of k successes in n independent tries."""
    return comb(n, k) * p**k * (1 - p) ** (n - k)


def chance_of_too_many(tickets, seats, turn_up):
    """The probability that more people turn up than there are seats."""
    too_many = range(seats + 1, tickets + 1)
    return sum(chance_of_exactly(k, tickets, turn_up) for k in too_many)
