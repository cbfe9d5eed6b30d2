def margin(w, b, X, y):
    """The smallest signed distance from a point to the boundary."""
    # Your code here.
