def first_repeat(tickets):
    pairs = sorted((number, at) for at, number in enumerate(tickets))
    again = [b[1] for a, b in zip(pairs, pairs[1:]) if a[0] == b[0]]
    return tickets[min(again)] if again else None
