def suspects(X, y):
    """The positions of examples whose nearest neighbour disagrees."""
    # Your code here.
