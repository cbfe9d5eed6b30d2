def ticket_profit(prizes, tickets, price):
    """The expectation and standard deviation of one ticket's profit."""
    # Your code here.
