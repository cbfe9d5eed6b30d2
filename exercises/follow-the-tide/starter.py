def predict_tide(X_train, y_train, X_new):
    """The depth of the water at each new time."""
    # Your code here.
