"""You return the sums of the squared errors, which grow with every fruit you add. Divide each by
the number of test fruits."""


def mse(actual, predicted):
    return sum((a - p) ** 2 for a, p in zip(actual, predicted))
