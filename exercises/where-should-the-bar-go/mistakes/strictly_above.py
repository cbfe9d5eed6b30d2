"""You call a fruit a pear only when it is above the threshold, so your bar ends up too low. A fruit
that is exactly at the threshold is a pear too."""


def best_threshold(heights, labels):
    return max(
        sorted(heights),
        key=lambda t: sum((h > t) == (y == "pear") for h, y in zip(heights, labels)),
    )
