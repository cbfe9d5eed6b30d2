"""You return None when the ranges only touch. Both ends belong to a range, so they then share
exactly one height."""

right_overlap = overlap


def overlap(first, second):
    band = right_overlap(first, second)
    return band if band and band[0] < band[1] else None
