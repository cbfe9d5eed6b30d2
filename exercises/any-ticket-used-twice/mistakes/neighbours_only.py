"""You notice a repeat only when it comes straight after its twin. Any earlier ticket may be the
twin, so remember them all."""


def first_repeat(tickets):
    for i in range(1, len(tickets)):
        if tickets[i] == tickets[i - 1]:
            return tickets[i]
    return None
