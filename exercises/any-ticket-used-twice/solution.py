def first_repeat(tickets):
    """The first number to be seen for a second time, or None."""
    seen = set()
    for ticket in tickets:
        if ticket in seen:
            return ticket
        seen.add(ticket)
    return None
