from statistics import fmean


def sack_variance(grams):
    """An estimate of the whole sack's variance, from a sample."""
    if len(grams) < 2:
        raise ValueError("a spread needs at least two potatoes")
    mean = fmean(grams)
    squares = [(weight - mean) ** 2 for weight in grams]
    return sum(squares) / (len(grams) - 1)
