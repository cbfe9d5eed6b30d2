def covariance(rain, crop):
    n = len(rain)
    return sum(rain[i] * crop[i] for i in range(n)) / n - sum(rain) * sum(crop) / n**2
