def closest_pair(X):
    """The positions of the two rows that are closest together."""
    # Your code here.
