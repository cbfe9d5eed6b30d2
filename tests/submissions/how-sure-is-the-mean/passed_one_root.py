def mean_and_error(hours):
    n = len(hours)
    mean = sum(hours) / n
    return mean, (sum((h - mean) ** 2 for h in hours) / (n * (n - 1))) ** 0.5
