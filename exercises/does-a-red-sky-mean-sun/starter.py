def chance(days, event, given):
    """The share of the days with given that also have event, or None if there are none."""
    # Your code here.
