import numpy as np


def predict_tide(X_train, y_train, X_new):
    return np.polyval(np.polyfit(np.ravel(X_train), y_train, 3), np.ravel(X_new))
