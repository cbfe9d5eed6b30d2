import math
import statistics


def distance(a, b):
    return math.sqrt(sum((x - y) ** 2 for x, y in zip(a, b)))


def place_of(query, sensors):
    low, high = 0, len(sensors)
    while low < high:
        middle = (low + high) // 2
        if sensors[middle][0] < query:
            low = middle + 1
        else:
            high = middle
    return low


def estimate_readings(positions, readings, queries, k):
    sensors = sorted(zip(positions, readings))
    estimates = []
    for query in queries:
        place = place_of(query, sensors)
        near, chosen = sensors[max(0, place - k) : place + k], []
        for _ in range(k):
            best = min(near, key=lambda sensor: distance([sensor[0]], [query]))
            near.remove(best)
            chosen.append(best[1])
        estimates.append(statistics.mean(chosen))
    return estimates
