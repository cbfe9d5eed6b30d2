"""You use the polynomial kernel with its defaults: degree 3, and coef0 = 0. That has only the
products of exactly three features, and a circle needs the squares. Set coef0 to 1 to bring in the
lower powers, or use degree 2.
"""


def classify_rings(X_train, y_train, X_new):
    return SVC(kernel="poly").fit(X_train, y_train).predict(X_new)
