from bisect import bisect_left


def next_buses(departures, arrivals):
    times = [*departures, None]
    return [times[bisect_left(departures, arrival)] for arrival in sorted(arrivals)]
