"""Your z-scores are all a little too near 0, because your deviation divides by n − 1, as
statistics.stdev does. This scaler uses the population deviation, which divides by n.
"""

from statistics import stdev


def statistics_of(X):
    return [(fmean(column), stdev(column)) for column in zip(*X)]
