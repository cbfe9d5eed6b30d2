from statistics import fmean


def variance(values):
    """The mean of the squared deviations."""
    mean = fmean(values)
    return fmean((value - mean) ** 2 for value in values)


def steadiest(routes):
    """The name of the route with the smallest variance."""
    return min(routes, key=lambda name: variance(routes[name]))
