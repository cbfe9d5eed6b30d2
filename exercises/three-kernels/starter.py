def gram(X, Z, kernel, gamma, degree, coef0):
    """The kernel of every pair, with a row for each of X and a column for each of Z."""
    # Your code here.
