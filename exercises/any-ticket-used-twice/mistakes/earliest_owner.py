"""You return the earliest ticket that has a twin anywhere in the list. The alarm sounds when a
number is shown for the second time, so ask only whether each ticket has been seen before."""

from collections import Counter


def first_repeat(tickets):
    counts = Counter(tickets)
    return next((ticket for ticket in tickets if counts[ticket] > 1), None)
