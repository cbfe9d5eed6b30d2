def fit_line(km, minutes):
    n = len(km)
    bottom = n * sum(x * x for x in km) - sum(km) ** 2
    if n == 1 or len(set(km)) < n:
        raise ValueError("all the distances are equal")
    slope = (n * sum(x * y for x, y in zip(km, minutes)) - sum(km) * sum(minutes)) / bottom
    return (sum(minutes) - slope * sum(km)) / n, slope
