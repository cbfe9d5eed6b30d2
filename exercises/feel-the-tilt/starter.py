def curve_gradient(a, b, c, xs, ys):
    """How fast the loss rises with a, with b and with c."""
    # Your code here.
