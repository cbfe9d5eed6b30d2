def curve_gradient(a, b, c, xs, ys):
    """How fast the mean squared error rises with a, with b and with c."""
    # Your code here.
