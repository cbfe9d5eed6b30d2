"""You count the right predictions correctly, but divide by the size of the training set. There is
one prediction for each test fruit, so divide by the number of those."""

right_score = exam_score


def exam_score(X_train, y_train, X_test, y_test):
    return right_score(X_train, y_train, X_test, y_test) * len(X_test) / len(X_train)
