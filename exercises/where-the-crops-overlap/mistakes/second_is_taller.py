"""You assume that the second crop starts and ends higher than the first. It may be the other way
round, or one range may lie inside the other. Compare the two starts, and the two ends."""


def overlap(first, second):
    low, high = min(second), max(first)
    return (low, high) if low <= high else None
