def fit_ridge(X, y, alpha):
    """The weights with the least RSS plus penalty, with the intercept first."""
    # Your code here.
