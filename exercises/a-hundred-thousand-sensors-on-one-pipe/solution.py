from bisect import bisect_left


def nearby(query, ordered, k):
    """The k positions on each side of the query, which must include its k nearest."""
    place = bisect_left(ordered, query)
    return ordered[max(place - k, 0) : place + k]


def nearest(query, ordered, k):
    """The k nearest positions. Sorting keeps equals in order, so the lower comes first."""
    return sorted(nearby(query, ordered, k), key=lambda position: abs(position - query))[:k]


def estimate_readings(positions, readings, queries, k):
    """For each query, the mean reading of its k nearest sensors."""
    reading_at = dict(zip(positions, readings))
    ordered = sorted(positions)
    return [sum(reading_at[p] for p in nearest(query, ordered, k)) / k for query in queries]
