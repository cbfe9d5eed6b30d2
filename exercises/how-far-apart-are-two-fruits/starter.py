def distance(x, z):
    """The length of the straight line from x to z."""
    # Your code here.
