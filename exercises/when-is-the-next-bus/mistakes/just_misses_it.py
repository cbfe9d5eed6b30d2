"""A passenger who arrives just as a bus leaves should catch it, but yours waits for the next. Only
the buses that leave strictly earlier are missed."""

from bisect import bisect_right


def next_bus(departures, arrival):
    missed = bisect_right(departures, arrival)
    return None if missed == len(departures) else departures[missed]
