def first_repeat(tickets):
    ordered = sorted(tickets)
    return next((a for a, b in zip(ordered, ordered[1:]) if a == b), None)
