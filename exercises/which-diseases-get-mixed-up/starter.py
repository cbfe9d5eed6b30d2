def mix_ups(actual, predicted):
    """The labels, the confusion matrix and the worst mistake."""
    # Your code here.
