"""You divide by one less than the number of readings. That is for estimating from a sample. Here
you have the whole bake, so take the plain mean of the squares."""


def spread(degrees):
    mean = fmean(degrees)
    variance = sum((reading - mean) ** 2 for reading in degrees) / (len(degrees) - 1)
    return variance, sqrt(variance)
