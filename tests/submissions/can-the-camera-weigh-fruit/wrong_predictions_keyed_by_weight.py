from statistics import fmean


def camera_vs_guess(y_train, y_test, predicted):
    guess, said = fmean(y_train), dict(zip(y_test, predicted))
    return fmean((y - said[y]) ** 2 for y in y_test), fmean((y - guess) ** 2 for y in y_test)
