import numpy as np


def line_vs_guess(x_train, y_train, x_test, y_test):
    line = np.polyval(np.polyfit(x_train, y_train, 1), x_test)
    return np.mean((np.array([line, np.full(len(x_test), np.mean(y_train))]) - y_test) ** 2, axis=1)
