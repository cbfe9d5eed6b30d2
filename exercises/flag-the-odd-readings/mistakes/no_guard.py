"""When all the readings are equal, their standard deviation is 0, and you divide by it. Deal with
that first: no reading is odd."""


def odd_readings(depths, limit):
    mean, sigma = fmean(depths), pstdev(depths)
    return [at for at, depth in enumerate(depths) if abs(depth - mean) / sigma > limit]
