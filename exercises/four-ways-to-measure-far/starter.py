def minkowski(x, z, p):
    """The Minkowski distance of order p between x and z."""
    # Your code here.
