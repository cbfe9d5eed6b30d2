def try_rates(xs, ys, rates, steps):
    """The rate that reaches the lowest loss, and that loss."""
    # Your code here.
