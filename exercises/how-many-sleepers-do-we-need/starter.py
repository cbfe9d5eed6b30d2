def group_size(effect, sigma, alpha, power):
    """How many volunteers each of the two groups needs."""
    # Your code here.
