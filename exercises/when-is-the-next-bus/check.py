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


@check("Keeps up with 20,000 buses and 20,000 passengers", slowdown=50)
def keeps_up(code, rng):
    count = rng.size(3, 20_000)
    # The gaps are wide, so that waiting minute by minute is as slow as a scan.
    departures = sorted(rng.sample(range(100_000_000), count))
    return code.next_buses(departures, rng.choices(range(departures[-1]), k=count))
