"""You use the variances of single joints. Divide each by the size of its group, to get the variance
of that group's mean."""


def squared_error(values):
    return variance(values)
