from statistics import fmean, stdev


def difference(fit, change):
    """How much this fit's prediction moves. The intercept drops out."""
    return sum(fit[j] * step for j, step in enumerate(change, start=1))


def effect_of(fits, change):
    """The mean and the spread of the differences that the fits predict."""
    differences = [difference(fit, change) for fit in fits]
    return fmean(differences), stdev(differences)
