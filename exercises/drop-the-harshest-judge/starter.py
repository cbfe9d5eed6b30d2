def trimmed_mean(scores, drop):
    """The mean, after dropping this many scores at each end."""
    # Your code here.
