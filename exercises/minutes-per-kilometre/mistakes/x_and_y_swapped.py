"""You divide by the variance of the minutes, which gives kilometres per minute. The slope should
be minutes per kilometre, so divide by the variance of the feature, the distance."""


def fit_line(km, minutes):
    if len(set(km)) == 1:
        raise ValueError
    dxs, dys = deviations(km), deviations(minutes)
    slope = sum(dx * dy for dx, dy in zip(dxs, dys)) / sum(dy**2 for dy in dys)
    return fmean(minutes) - slope * fmean(km), slope
