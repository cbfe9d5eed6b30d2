def scaled_descent(xs, ys, rate, steps):
    """The line that descent finds on z-scores, in the original units."""
    # Your code here.
