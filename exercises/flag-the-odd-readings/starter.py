def odd_readings(depths, limit):
    """The positions of readings over limit deviations out."""
    # Your code here.
