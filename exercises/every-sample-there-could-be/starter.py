def median_chances(rents, n):
    """The probability of each value of the sample's median."""
    # Your code here.
