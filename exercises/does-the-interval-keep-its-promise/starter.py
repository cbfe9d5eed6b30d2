def coverage(interval, n, p):
    """The probability that the method's interval covers p."""
    # Your code here.
