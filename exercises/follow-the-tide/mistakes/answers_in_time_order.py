"""Your depths come back in order of time. They must be in the order of X_new, so if you sort the
new rows, put the answers back afterwards.
"""


def predict_tide(X_train, y_train, X_new):
    return SVR(C=10, gamma=0.1).fit(X_train, y_train).predict(sorted(X_new))
