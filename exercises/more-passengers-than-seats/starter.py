def chance_of_too_many(tickets, seats, turn_up):
    """The probability that more people turn up than there are seats."""
    # Your code here.
