from bisect import bisect_left


def next_bus(departures, arrival):
    """The first departure at or after the arrival, or None."""
    missed = bisect_left(departures, arrival)
    return None if missed == len(departures) else departures[missed]


def next_buses(departures, arrivals):
    """The time of each passenger's bus, or None if none is left."""
    return [next_bus(departures, arrival) for arrival in arrivals]
