def classify_brew(brew, brews, labels, k):
    """The label that wins a vote of the k nearest brews, once the features are standardised."""
    # Your code here.
