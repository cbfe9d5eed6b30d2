"""You skip a candidate that equals the number of training rows. That one is allowed: every row
votes. Skip only those that are greater.
"""


def usable(candidates, n):
    return sorted(k for k in candidates if k < n)
