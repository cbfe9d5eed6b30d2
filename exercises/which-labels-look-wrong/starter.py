def suspects(X, y):
    """The positions of the examples whose nearest neighbour has another label."""
    # Your code here.
