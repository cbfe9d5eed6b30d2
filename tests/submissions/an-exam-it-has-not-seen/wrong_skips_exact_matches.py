import math


def exam_score(X_train, y_train, X_test, y_test):
    right = 0
    for q, t in zip(X_test, y_test):
        ds = [(math.dist(q, r) or 1e9) for r in X_train]
        right += y_train[ds.index(min(ds))] == t
    return right / len(y_test)
