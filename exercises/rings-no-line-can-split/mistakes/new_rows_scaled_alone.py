"""You scale the new rows by their own means and deviations. A basket from the inner ring is then
stretched until it looks like the outer one. Fit the scaler to the training rows, and only transform
the new ones.
"""

from sklearn.preprocessing import scale


def classify_rings(X_train, y_train, X_new):
    return SVC().fit(scale(X_train), y_train).predict(scale(X_new))
