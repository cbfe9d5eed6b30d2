def bar_accuracy(heights, labels, threshold):
    """The share of the fruit that the bar gets right."""
    # Your code here.
