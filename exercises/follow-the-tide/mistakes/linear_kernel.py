"""Your SVR has a linear kernel, which can tilt but never bend. The RBF kernel builds its curve from
bumps, so it can follow a wave.
"""


def predict_tide(X_train, y_train, X_new):
    return SVR(kernel="linear").fit(X_train, y_train).predict(X_new)
