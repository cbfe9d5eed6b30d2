def covariance(rain, crop):
    """The mean product of the deviations from the two means."""
    # Your code here.
