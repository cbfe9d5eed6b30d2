from bisect import bisect


def estimate_readings(positions, readings, queries, k):
    sensors = sorted(zip(positions, readings))

    def estimate(query):
        place = bisect(sensors, (query,))
        window = [(abs(p - query), r) for p, r in sensors[max(0, place - k) : place + k]]
        return sum(r for _, r in sorted(window)[:k]) / k

    return list(map(estimate, queries))
