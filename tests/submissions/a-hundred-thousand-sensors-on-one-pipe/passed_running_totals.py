from bisect import bisect_left
from itertools import accumulate


def estimate_readings(positions, readings, queries, k):
    at, values = zip(*sorted(zip(positions, readings)))
    totals = [0, *accumulate(values)]
    switches = [a + b for a, b in zip(at, at[k:])]
    starts = (bisect_left(switches, 2 * query) for query in queries)
    return [(totals[start + k] - totals[start]) / k for start in starts]
