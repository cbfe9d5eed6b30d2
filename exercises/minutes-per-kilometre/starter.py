def fit_line(km, minutes):
    """The intercept and slope of the least-squares line."""
    # Your code here.
