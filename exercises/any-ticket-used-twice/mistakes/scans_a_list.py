"""Your answers are right, but each ticket is compared with all the earlier ones. Even `in` does
that, on a list. Keep the tickets that you have seen in something that needs no scan."""


def first_repeat(tickets):
    seen = []
    for ticket in tickets:
        if ticket in seen:
            return ticket
        seen.append(ticket)
    return None
