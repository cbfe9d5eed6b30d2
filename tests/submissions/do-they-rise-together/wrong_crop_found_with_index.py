import statistics


def covariance(rain, crop):
    a, b = statistics.mean(rain), statistics.mean(crop)
    return sum((x - a) * (crop[rain.index(x)] - b) for x, y in zip(rain, crop)) / len(rain)
