from statistics import fmean, pstdev


def odd_readings(depths, limit):
    """The positions of readings over limit deviations out."""
    mean = fmean(depths)
    # Multiplying, not dividing, is safe when the deviation is 0.
    furthest = limit * pstdev(depths)
    gaps = [abs(depth - mean) for depth in depths]
    return [at for at, gap in enumerate(gaps) if gap > furthest]
