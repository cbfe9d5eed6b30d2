def scaled_descent(xs, ys, rate, steps):
    """The line found on z-scores, in the original units."""
    # Your code here.
