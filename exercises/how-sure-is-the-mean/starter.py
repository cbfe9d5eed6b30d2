def mean_and_error(hours):
    """The sample's mean, and the standard error of that mean."""
    # Your code here.
