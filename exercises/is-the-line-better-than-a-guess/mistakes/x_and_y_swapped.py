"""Your slope divides by the variance of y, which gives degrees for each pound taken. You want
pounds for each degree, so divide by the variance of the feature, x."""


def fit_line(xs, ys):
    x_mean, y_mean = fmean(xs), fmean(ys)
    covariance = fmean((x - x_mean) * (y - y_mean) for x, y in zip(xs, ys))
    slope = covariance / fmean((y - y_mean) ** 2 for y in ys)
    return y_mean - slope * x_mean, slope
