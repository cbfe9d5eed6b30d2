def overlap(first, second):
    """The lowest and highest value within both ranges, or None."""
    low = max(min(first), min(second))
    high = min(max(first), max(second))
    return (low, high) if low <= high else None
