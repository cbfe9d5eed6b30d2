from statistics import fmean


def mse(actual, predicted):
    """The mean of the squared errors."""
    return fmean((actual[i] - predicted[i]) ** 2 for i in range(len(actual)))


def camera_vs_guess(y_train, y_test, predicted):
    """The test MSE of the camera, and of always guessing the training mean."""
    guesses = [fmean(y_train)] * len(y_test)
    return mse(y_test, predicted), mse(y_test, guesses)
