import bisect
import statistics


def estimate_readings(positions, readings, queries, k):
    sensors = sorted(zip(positions, readings))
    estimates = []
    for query in queries:
        left = right = bisect.bisect(sensors, query, key=lambda sensor: sensor[0])
        while right - left < k:
            if right == len(sensors) or (
                left > 0 and query - sensors[left - 1][0] <= sensors[right][0] - query
            ):
                left -= 1
            else:
                right += 1
        estimates.append(statistics.mean(reading for _, reading in sensors[left:right]))
    return estimates
