from statistics import fmean, pstdev


def odd_readings(depths, limit):
    """The positions of the readings more than limit standard deviations from the mean."""
    mean = fmean(depths)
    # Multiplying, where a z-score divides, is safe when the standard deviation is 0.
    furthest = limit * pstdev(depths)
    return [at for at, depth in enumerate(depths) if abs(depth - mean) > furthest]
