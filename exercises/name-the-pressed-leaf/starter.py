def name_leaves(X_train, y_train, X_new):
    """The name of the tree that each new leaf came from."""
    # Your code here.
