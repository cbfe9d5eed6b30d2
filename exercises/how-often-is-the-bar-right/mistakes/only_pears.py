"""You count only the pears that the bar gets right. An apple that is called an apple is a right
prediction too."""


def bar_accuracy(heights, labels, threshold):
    right = [height >= threshold and label == "pear" for height, label in zip(heights, labels)]
    return sum(right) / len(right)
