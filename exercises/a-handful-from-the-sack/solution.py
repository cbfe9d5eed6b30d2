from statistics import fmean


def sack_variance(grams):
    """An estimate of the whole sack's variance, from a sample."""
    if len(grams) < 2:
        raise ValueError("a spread needs at least two potatoes")
    mean = fmean(grams)
    return sum((weight - mean) ** 2 for weight in grams) / (len(grams) - 1)
