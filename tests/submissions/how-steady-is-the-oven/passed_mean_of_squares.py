def spread(degrees):
    n = len(degrees)
    variance = sum(d * d for d in degrees) / n - (sum(degrees) / n) ** 2
    return [variance, variance**0.5]
