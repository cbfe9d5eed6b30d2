"""You choose the commonest label of the test set. A baseline is a model like any other: it learns
from the training set, and only its score comes from the test set."""

right_baseline = majority_baseline


def majority_baseline(y_train, y_test):
    return right_baseline(y_test, y_test)
