def welch(a, b):
    """Welch's t statistic, and its degrees of freedom."""
    # Your code here.
