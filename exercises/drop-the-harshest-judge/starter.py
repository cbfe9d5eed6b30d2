def trimmed_mean(scores, drop):
    """The mean, without the drop lowest and the drop highest scores."""
    # Your code here.
