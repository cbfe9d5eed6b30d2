"""Your SVR has the polynomial kernel, of degree 3. A cubic can turn only twice, and the tide turns
about four times a day. The RBF kernel can turn as often as it needs to.
"""


def predict_tide(X_train, y_train, X_new):
    return SVR(kernel="poly").fit(X_train, y_train).predict(X_new)
