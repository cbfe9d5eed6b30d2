from bisect import bisect_left


def nearby(query, ordered, k):
    """The k positions on each side, which include the k nearest."""
    place = bisect_left(ordered, query)
    return ordered[max(place - k, 0) : place + k]


def nearest(query, ordered, k):
    """The k nearest. Equals stay in order, so the lower is first."""
    positions = nearby(query, ordered, k)
    return sorted(positions, key=lambda p: abs(p - query))[:k]


def estimate_readings(positions, readings, queries, k):
    """For each query, the mean reading of its k nearest sensors."""
    reading_at = dict(zip(positions, readings))
    ordered = sorted(positions)
    groups = (nearest(query, ordered, k) for query in queries)
    return [sum(reading_at[p] for p in group) / k for group in groups]
