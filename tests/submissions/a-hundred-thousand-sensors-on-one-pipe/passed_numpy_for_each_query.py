import numpy as np


def estimate_readings(positions, readings, queries, k):
    order = np.argsort(positions)
    at, values = np.array(positions)[order], np.array(readings)[order]
    estimates = []
    for query in queries:
        place = np.searchsorted(at, query)
        window = np.arange(max(0, place - k), min(len(at), place + k))
        chosen = window[np.lexsort((at[window], np.abs(at[window] - query)))[:k]]
        estimates.append(np.mean(values[chosen]))
    return np.array(estimates)
