"""Your expectation is right, but your spread leaves out the tickets that win nothing. They are
away from the mean too, so they add to the variance."""


def ticket_profit(prizes, tickets, price):
    mean = sum(prize * n for prize, n in prizes.items()) / tickets
    variance = sum((prize - mean) ** 2 * n for prize, n in prizes.items()) / tickets
    return mean - price, sqrt(variance)
