from bisect import bisect_left


def first_repeat(tickets):
    seen = []
    for ticket in tickets:
        place = bisect_left(seen, ticket)
        if place < len(seen) and seen[place] == ticket:
            return ticket
        seen.insert(place, ticket)
