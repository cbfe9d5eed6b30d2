from math import sqrt
from statistics import fmean, stdev


def changes_in(before, after):
    """The change in time of each runner who is on both sheets."""
    return [after[name] - before[name] for name in before if name in after]


def paired_t(before, after):
    """The paired t statistic, and its degrees of freedom."""
    changes = changes_in(before, after)
    n = len(changes)
    # With fewer than two values, stdev raises a kind of ValueError.
    error = stdev(changes) / sqrt(n)
    return fmean(changes) / error, n - 1
