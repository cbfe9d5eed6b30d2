def majority_baseline(y_train, y_test):
    """The commonest training label, and its test accuracy."""
    # Of equals, max keeps the first.
    label = max(sorted(set(y_train)), key=y_train.count)
    return label, y_test.count(label) / len(y_test)
