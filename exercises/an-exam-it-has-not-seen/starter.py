def exam_score(X_train, y_train, X_test, y_test):
    """The nearest-neighbour rule's accuracy on the test set."""
    # Your code here.
