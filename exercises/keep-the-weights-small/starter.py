def fit_ridge(X, y, alpha):
    """The weights of least RSS plus penalty, intercept first."""
    # Your code here.
