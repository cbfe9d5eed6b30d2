from statistics import fmean


def mse(actual, predicted):
    """The mean of the squared errors."""
    errors = [actual[i] - predicted[i] for i in range(len(actual))]
    return fmean(error**2 for error in errors)


def camera_vs_guess(y_train, y_test, predicted):
    """The test MSE of the camera, and of the training mean."""
    guesses = [fmean(y_train)] * len(y_test)
    return mse(y_test, predicted), mse(y_test, guesses)
