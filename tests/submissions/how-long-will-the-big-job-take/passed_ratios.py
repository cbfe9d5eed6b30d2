from math import log


def big_job_seconds(seconds, small, big, growth):
    ratio = big / small
    if growth == "quadratic":
        ratio *= ratio
    elif growth == "n log n":
        ratio *= log(big, small)
    return ratio * seconds
