"""You sort the positions but leave the readings in their old order, so each sensor gets another's
reading. Keep the two together when you sort.
"""


def estimate_readings(positions, readings, queries, k):
    ordered = sorted(positions)
    reading_at = dict(zip(ordered, readings))
    return [sum(reading_at[p] for p in nearest(query, ordered, k)) / k for query in queries]
