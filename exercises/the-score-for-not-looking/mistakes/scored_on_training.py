"""Your label is right, but you give its share of the training set. Measure it on the test set,
where the camera is measured too."""

right_baseline = majority_baseline


def majority_baseline(y_train, y_test):
    return right_baseline(y_train, y_train)
