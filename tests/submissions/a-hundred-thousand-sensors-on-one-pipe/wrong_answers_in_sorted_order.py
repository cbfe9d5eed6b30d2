def estimate_readings(positions, readings, queries, k):
    sensors, start, estimates = sorted(zip(positions, readings)), 0, []
    for query in sorted(queries):
        while (
            start + k < len(sensors) and sensors[start + k][0] - query < query - sensors[start][0]
        ):
            start += 1
        estimates.append(sum(reading for _, reading in sensors[start : start + k]) / k)
    return estimates
