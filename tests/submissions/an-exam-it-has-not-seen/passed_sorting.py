from math import dist
from statistics import mean


def exam_score(X_train, y_train, X_test, y_test):
    marks = []
    for i, query in enumerate(X_test):
        ranked = sorted(zip(X_train, y_train), key=lambda pair: dist(pair[0], query))
        marks.append(1 if ranked[0][1] == y_test[i] else 0)
    return mean(marks)
