from statistics import fmean, stdev


def odd_readings(depths, limit):
    if len(set(depths)) == 1:
        return []
    return [i for i, d in enumerate(depths) if abs(d - fmean(depths)) / stdev(depths) > limit]
