from itertools import combinations
from statistics import fmean


def gap(group, hens):
    """The mean of a group, less the mean of the other hens."""
    others = (sum(hens) - sum(group)) / (len(hens) - len(group))
    return fmean(group) - others


def is_as_extreme(dealt, seen):
    return abs(dealt) >= abs(seen)


def exact_p_value(fed, plain):
    """The share of all deals with a gap as extreme as the real one."""
    hens = fed + plain
    seen = gap(fed, hens)
    deals = combinations(hens, len(fed))
    return fmean(is_as_extreme(gap(deal, hens), seen) for deal in deals)
