def descend(xs, ys, rate, steps):
    """The intercept and slope after this many steps from (0, 0)."""
    # Your code here.
