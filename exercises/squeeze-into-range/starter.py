def rescale(X_train, X_new, low, high):
    """The new rows, scaled so that each feature's training range runs from low to high."""
    # Your code here.
