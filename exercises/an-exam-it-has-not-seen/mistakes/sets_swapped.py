"""You have the two sets the wrong way round. The queries come from the test set, and their
neighbours from the training set."""

right_score = exam_score


def exam_score(X_train, y_train, X_test, y_test):
    return right_score(X_test, y_test, X_train, y_train)
