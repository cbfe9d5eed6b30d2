"""You average the errors and then square, so predictions that are too high cancel those that are
too low. Square each error first."""


def mse(actual, predicted):
    return fmean(a - p for a, p in zip(actual, predicted)) ** 2
