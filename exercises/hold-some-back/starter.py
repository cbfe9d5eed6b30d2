def hold_out(X, y, every):
    """X_train, y_train, X_test and y_test."""
    # Your code here.
