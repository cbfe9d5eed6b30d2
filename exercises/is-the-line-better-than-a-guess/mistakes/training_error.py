"""You measure the errors on the training days. The line was chosen to suit those very days, so it
can never lose there. Learn from the training days, then measure on the test days."""


def line_vs_guess(x_train, y_train, x_test, y_test):
    line, guess = fit_line(x_train, y_train), (fmean(y_train), 0)
    return mse(line, x_train, y_train), mse(guess, x_train, y_train)
