def overall_mean(means, sizes):
    """The mean mark of all the pupils in all the classes."""
    totals = [mean * size for mean, size in zip(means, sizes)]
    return sum(totals) / sum(sizes)
