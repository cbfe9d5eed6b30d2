import numpy as np


def next_buses(departures, arrivals):
    return np.array([*departures, None])[np.searchsorted(departures, arrivals)]
