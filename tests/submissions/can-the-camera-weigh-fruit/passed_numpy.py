import numpy as np


def camera_vs_guess(y_train, y_test, predicted):
    y = np.array(y_test)
    return np.mean((y - predicted) ** 2), np.mean((y - np.mean(y_train)) ** 2)
