def odd_readings(depths, limit):
    """The positions of the readings more than limit standard deviations from the mean."""
    # Your code here.
