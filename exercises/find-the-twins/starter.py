def closest_pair(X):
    """The positions of the two rows that are nearest to each other."""
    # Your code here.
