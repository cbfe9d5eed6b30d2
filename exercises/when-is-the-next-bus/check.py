from itertools import accumulate

from grader import check


def timetable(rng):
    """Multiples of 5, so that a minute either side of a bus is never another bus."""
    return sorted(rng.sample(range(5, 300, 5), rng.size(3, 40)))


@check("Finds the next bus, not the nearest", cases=6)
def between_buses(code, rng):
    departures = timetable(rng)
    arrivals = [time + 1 for time in departures[:-1]]
    # Out of order, and with a repeat.
    return code.next_buses(departures, arrivals[::-1] + arrivals[-1:])


@check("Catches a bus that leaves on the very minute", cases=6)
def on_the_minute(code, rng):
    times = timetable(rng)
    return code.next_buses(sorted([*times, rng.choice(times)]), times)


@check("Copes before the first bus and after the last", cases=6)
def either_end(code, rng):
    departures = [0] if rng.case % 3 == 2 else timetable(rng)
    return code.next_buses(departures, [departures[-1] + 1, 0, departures[-1]])


SIZES = [(500_000, 20), (2000, 20_000), (500_000, 20_000)]
"""Buses and passengers. By binary search, the last costs about as much as the other two."""


# A numpy scan can be as quick as a plain binary search, so only growth tells them apart.
@check("Keeps up with 500,000 buses and 20,000 passengers", cases=3, slowdown=30, growth=3)
def keeps_up(code, rng):
    buses, passengers = SIZES[rng.case % 3]
    # The gaps are wide, so that waiting minute by minute is as slow as a scan.
    departures = list(accumulate(rng.choices(range(4000), k=buses)))
    # Passengers come in bunches, so that the size of the processor's cache does not affect growth.
    starts = rng.choices(departures, k=passengers // 20)
    arrivals = [start + wait for start in starts for wait in rng.choices(range(20_000), k=20)]
    return code.next_buses(departures, arrivals)
