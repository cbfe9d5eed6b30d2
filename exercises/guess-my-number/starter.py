def guesses(low, high, secret):
    """Every guess that binary search makes, ending with the secret."""
    # Your code here.
