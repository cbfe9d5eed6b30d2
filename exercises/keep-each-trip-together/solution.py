from statistics import stdev


def economy(km, litres, trips):
    """The total distance over the total fuel, for these positions."""
    return sum(km[i] for i in trips) / sum(litres[i] for i in trips)


def economy_and_error(km, litres, resamples):
    """The van's economy, and its bootstrap standard error."""
    economies = [economy(km, litres, trips) for trips in resamples]
    return economy(km, litres, range(len(km))), stdev(economies)
