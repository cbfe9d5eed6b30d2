def rescale(X_train, X_new, low, high):
    """The new rows, with training ranges mapped to low and high."""
    # Your code here.
