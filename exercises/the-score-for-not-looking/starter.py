def majority_baseline(y_train, y_test):
    """The commonest training label, and its accuracy on the test set."""
    # Your code here.
