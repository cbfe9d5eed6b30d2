import numpy as np


def next_buses(departures, arrivals):
    times, buses = np.array(departures, np.int32), [*departures, None]
    gone = np.empty(len(times), bool)
    return [buses[np.count_nonzero(np.less(times, arrival, out=gone))] for arrival in arrivals]
