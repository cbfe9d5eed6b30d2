"""Your line's error is right, but your guess is the mean of the test days. Nobody knows that until
those days are over. Like the line, the guess may learn only from the training days."""


def line_vs_guess(x_train, y_train, x_test, y_test):
    line, guess = fit_line(x_train, y_train), (fmean(y_test), 0)
    return mse(line, x_test, y_test), mse(guess, x_test, y_test)
