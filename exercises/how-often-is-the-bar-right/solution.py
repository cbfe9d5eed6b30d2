def predict(height, threshold):
    """What the bar calls a fruit of this height."""
    return "pear" if height >= threshold else "apple"


def bar_accuracy(heights, labels, threshold):
    """The share of the fruit that the bar gets right."""
    said = [predict(height, threshold) for height in heights]
    right = [said[i] == label for i, label in enumerate(labels)]
    return right.count(True) / len(right)
