def classify_rings(X_train, y_train, X_new):
    """The kind, 0 or 1, of each new toadstool."""
    # Your code here.
