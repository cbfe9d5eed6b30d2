def guesses(low, high, secret):
    """Every guess of a binary search, ending with the secret."""
    # Your code here.
