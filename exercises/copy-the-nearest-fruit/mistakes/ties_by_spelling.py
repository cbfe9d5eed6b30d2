"""When fruits are equally near, you copy the label that is first in the alphabet. Python compares
(distance, label) pairs by label when their distances are equal. Compare the distances alone."""


def nearest_label(query, X, y):
    return min((math.dist(query, row), label) for row, label in zip(X, y))[1]
