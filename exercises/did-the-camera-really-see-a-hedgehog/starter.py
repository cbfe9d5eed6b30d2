def precision_recall(actual, predicted, animal):
    """The precision and the recall for this animal."""
    # Your code here.
