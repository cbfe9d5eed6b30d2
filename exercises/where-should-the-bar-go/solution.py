def best_threshold(heights, labels):
    """The lowest of the heights that make the most accurate threshold."""

    def number_right(threshold):
        predictions = ["pear" if height >= threshold else "apple" for height in heights]
        return sum(predicted == label for predicted, label in zip(predictions, labels))

    # Of equals, max keeps the first.
    return max(sorted(heights), key=number_right)
