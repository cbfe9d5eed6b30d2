"""Your SVC has a linear kernel, so its boundary is a straight line, and no line can go round a
ring. Choose a kernel that can draw a closed curve.
"""


def classify_rings(X_train, y_train, X_new):
    return SVC(kernel="linear").fit(X_train, y_train).predict(X_new)
