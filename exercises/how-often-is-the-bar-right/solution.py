def predict(height, threshold):
    """What the bar calls a fruit of this height."""
    return "pear" if height >= threshold else "apple"


def bar_accuracy(heights, labels, threshold):
    """The share of the fruit that the bar gets right."""
    right = [predict(height, threshold) == label for height, label in zip(heights, labels)]
    return right.count(True) / len(right)
