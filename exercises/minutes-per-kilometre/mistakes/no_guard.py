"""Your line is right, but when all the distances are equal their variance is 0, and you divide by
it. Look for that before you divide, and raise a ValueError."""


def fit_line(km, minutes):
    dxs, dys = deviations(km), deviations(minutes)
    slope = sum(dx * dy for dx, dy in zip(dxs, dys)) / sum(dx**2 for dx in dxs)
    return fmean(minutes) - slope * fmean(km), slope
