def gram(X, Z, kernel, gamma, degree, coef0):
    """Every pair's kernel: X gives the rows, and Z the columns."""
    # Your code here.
