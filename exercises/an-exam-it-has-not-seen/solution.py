import math


def nearest_label(query, X, y):
    """The label of the example nearest to the query."""
    distances = [math.dist(query, row) for row in X]
    return y[distances.index(min(distances))]


def exam_score(X_train, y_train, X_test, y_test):
    """The nearest-neighbour rule's accuracy on the test set."""
    predicted = [nearest_label(x, X_train, y_train) for x in X_test]
    right = [said == y_test[i] for i, said in enumerate(predicted)]
    return right.count(True) / len(right)
