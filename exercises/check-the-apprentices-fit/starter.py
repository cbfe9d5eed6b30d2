def leans(X, y, b):
    """The dot product of each column with the residuals."""
    # Your code here.
