from statistics import fmean


def deviations(values):
    """How far each value is above the mean."""
    mean = fmean(values)
    return [value - mean for value in values]


def fit_line(km, minutes):
    """The intercept and slope of the least-squares line."""
    if len(set(km)) == 1:
        raise ValueError("a line needs two different distances")
    dxs, dys = deviations(km), deviations(minutes)
    products = [dx * dy for dx, dy in zip(dxs, dys)]
    slope = sum(products) / sum(dx**2 for dx in dxs)
    return fmean(minutes) - slope * fmean(km), slope
