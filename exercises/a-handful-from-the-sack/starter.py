def sack_variance(grams):
    """An estimate of the whole sack's variance, from a sample."""
    # Your code here.
