def cross_validate(X, y, k, folds):
    """The mean accuracy of kNN over the folds, each judged with the others as training data."""
    # Your code here.
