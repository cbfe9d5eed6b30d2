def camera_vs_guess(y_train, y_test, predicted):
    """The test MSE of the camera, and of the training mean."""
    # Your code here.
