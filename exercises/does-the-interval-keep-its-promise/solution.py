from math import comb


def chance_of_exactly(k, n, p):
    """The probability of k successes in n independent tries."""
    return comb(n, k) * p**k * (1 - p) ** (n - k)


def covers(ends, p):
    low, high = ends
    return low <= p <= high


def coverage(interval, n, p):
    """The probability that the method's interval covers p."""
    good = [k for k in range(n + 1) if covers(interval(k, n), p)]
    return sum(chance_of_exactly(k, n, p) for k in good)
