def survivors(p_values, alpha):
    """The foods that Holm's method keeps, in alphabetical order."""
    # Your code here.
