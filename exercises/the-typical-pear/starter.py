def typical(X, y, label):
    """The mean of each feature, among the examples with this label."""
    # Your code here.
