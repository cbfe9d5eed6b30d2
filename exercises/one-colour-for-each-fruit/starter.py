def points_to_plot(X, y, label, across, up):
    """The lists xs and ys for the examples with this label."""
    # Your code here.
