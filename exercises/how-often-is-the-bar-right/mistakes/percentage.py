"""You return a percentage. Return the share, from 0 to 1: three right out of four is 0.75."""

right_accuracy = bar_accuracy


def bar_accuracy(heights, labels, threshold):
    return 100 * right_accuracy(heights, labels, threshold)
