from math import sqrt
from statistics import NormalDist


def multiplier(confidence):
    """The z that leaves this share of the bell between -z and z."""
    return NormalDist().inv_cdf((1 + confidence) / 2)


def poll_interval(yes, asked, confidence):
    """A confidence interval for the share who would say yes."""
    share = yes / asked
    reach = multiplier(confidence) * sqrt(share * (1 - share) / asked)
    return max(0, share - reach), min(1, share + reach)
