"""You tell the rings apart, but answer with −1 and +1. Those suit the formulas, but the labels here
are 0 and 1, so turn them back.
"""


def classify_rings(X_train, y_train, X_new):
    return 2 * SVC().fit(X_train, y_train).predict(X_new) - 1
