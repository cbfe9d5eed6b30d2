"""When thresholds are equally accurate, you keep the highest. The lowest should win, so a later
threshold must do strictly better to take its place."""


def best_threshold(heights, labels):
    return max(
        (sum((h >= t) == (y == "pear") for h, y in zip(heights, labels)), t) for t in heights
    )[1]
