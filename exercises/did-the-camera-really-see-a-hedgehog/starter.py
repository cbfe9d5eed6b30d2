def precision_recall(actual, predicted, animal):
    """The precision and the recall, with this animal as the positive class."""
    # Your code here.
