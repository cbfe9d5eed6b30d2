import statistics


def sack_variance(grams):
    # Its StatisticsError is a kind of ValueError.
    return statistics.variance(grams)
