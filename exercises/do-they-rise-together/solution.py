from statistics import fmean


def covariance(rain, crop):
    """The mean product of the deviations from the two means."""
    rain_mean, crop_mean = fmean(rain), fmean(crop)
    plots = zip(rain, crop)
    return fmean((x - rain_mean) * (y - crop_mean) for x, y in plots)
