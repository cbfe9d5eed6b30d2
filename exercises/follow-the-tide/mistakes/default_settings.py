"""You use SVR with its default settings. Its bumps are then too broad, and its fines too cheap, for
the curve to reach high and low water. Tune gamma and C by cross-validation.
"""


def predict_tide(X_train, y_train, X_new):
    return SVR().fit(X_train, y_train).predict(X_new)
