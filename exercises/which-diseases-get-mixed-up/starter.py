def mix_ups(actual, predicted):
    """The sorted labels, the confusion matrix, and the commonest mistake."""
    # Your code here.
