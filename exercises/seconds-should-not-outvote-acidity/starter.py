def classify_brew(brew, brews, labels, k):
    """The label that the k nearest brews, by z-scores, vote for."""
    # Your code here.
