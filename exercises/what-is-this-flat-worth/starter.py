def fit_linear(X, y):
    """The least-squares weights, with the intercept first."""
    # Your code here.
