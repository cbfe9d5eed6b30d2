"""You give the chance of being under the limit. Take it away from 1."""


def chance_of_overload(weights, n, limit):
    return total_bell(weights, n).cdf(limit)
