"""When thresholds are equally accurate, you keep the one that comes first in the list. The heights
come in any order, and the lowest should win."""


def best_threshold(heights, labels):
    return max(
        heights, key=lambda t: sum((h >= t) == (y == "pear") for h, y in zip(heights, labels))
    )
