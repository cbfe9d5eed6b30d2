"""You add up the squared deviations, but never divide, so a longer bake would always look less
steady. The variance is their mean."""


def spread(degrees):
    mean = fmean(degrees)
    total = sum((reading - mean) ** 2 for reading in degrees)
    return total, sqrt(total)
