"""Your guess is the mean of the test weights, which the baseline could not have known. It learns
its guess from the training set."""

right_errors = camera_vs_guess


def camera_vs_guess(y_train, y_test, predicted):
    return right_errors(y_test, y_test, predicted)
