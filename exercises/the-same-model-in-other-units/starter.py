def convert(b, units):
    """The coefficients that predict the same from the new units."""
    # Your code here.
