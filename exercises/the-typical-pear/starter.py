def typical(X, y, label):
    """Each feature's mean, among the examples with this label."""
    # Your code here.
