def cross_validate(X, y, k, folds):
    """The mean accuracy of kNN, with each fold held out in turn."""
    # Your code here.
