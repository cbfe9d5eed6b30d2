def points_to_plot(X, y, label, across, up):
    """The positions across and the positions up of the examples with this label."""
    # Your code here.
