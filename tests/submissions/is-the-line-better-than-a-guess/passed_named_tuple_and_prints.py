import statistics
from typing import NamedTuple


class Errors(NamedTuple):
    line: float
    guess: float


def line_vs_guess(x_train, y_train, x_test, y_test):
    slope, intercept = statistics.linear_regression(x_train, y_train)
    print("fitted", slope, intercept)
    line = guess = 0
    for i in range(len(x_test)):
        line += (y_test[i] - intercept - slope * x_test[i]) ** 2 / len(x_test)
        guess += (y_test[i] - statistics.mean(y_train)) ** 2 / len(x_test)
    return Errors(line, guess)
