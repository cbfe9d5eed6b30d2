import math


def steps(n, growth):
    """The work that n items take."""
    return {
        "linear": n,
        "n log n": n * math.log2(n),
        "quadratic": n**2,
    }[growth]


def big_job_seconds(seconds, small, big, growth):
    """The time for `big` items, given the time for `small` items."""
    return seconds * steps(big, growth) / steps(small, growth)
