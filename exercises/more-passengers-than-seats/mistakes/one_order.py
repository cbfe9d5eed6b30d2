"""You find the chance that one particular set of people turns up. Multiply it by the number of ways
to choose them, `math.comb(tickets, k)`."""


def chance_of_exactly(k, n, p):
    return p**k * (1 - p) ** (n - k)
