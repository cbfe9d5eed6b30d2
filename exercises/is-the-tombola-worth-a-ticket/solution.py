from math import sqrt


def profit_chances(prizes, tickets, price):
    """The probability of each profit."""
    counts = {**prizes, 0: tickets - sum(prizes.values())}
    return {prize - price: n / tickets for prize, n in counts.items()}


def ticket_profit(prizes, tickets, price):
    """The expectation and standard deviation of one ticket's profit."""
    chances = profit_chances(prizes, tickets, price).items()
    mean = sum(x * p for x, p in chances)
    return mean, sqrt(sum((x - mean) ** 2 * p for x, p in chances))
