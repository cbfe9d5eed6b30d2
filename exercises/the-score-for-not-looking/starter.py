def majority_baseline(y_train, y_test):
    """The commonest training label, and its test accuracy."""
    # Your code here.
