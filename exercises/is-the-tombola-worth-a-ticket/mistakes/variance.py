"""Your second number is the variance. Take its square root."""


def sqrt(variance):
    return variance
