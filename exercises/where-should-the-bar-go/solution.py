def best_threshold(heights, labels):
    """The lowest height that is a most accurate threshold."""

    def number_right(threshold):
        said = ["pear" if h >= threshold else "apple" for h in heights]
        return sum(said[i] == label for i, label in enumerate(labels))

    # Of equals, max keeps the first.
    return max(sorted(heights), key=number_right)
