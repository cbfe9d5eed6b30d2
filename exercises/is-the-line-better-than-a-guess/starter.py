def line_vs_guess(x_train, y_train, x_test, y_test):
    """The test MSE of the line, and of the training mean."""
    # Your code here.
