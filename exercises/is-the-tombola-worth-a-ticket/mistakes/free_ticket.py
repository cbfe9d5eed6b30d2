"""You give the expected prize. The profit is the prize less the price of the ticket."""

with_price = ticket_profit


def ticket_profit(prizes, tickets, price):
    return with_price(prizes, tickets, 0)
