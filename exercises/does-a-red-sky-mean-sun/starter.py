def chance(days, event, given):
    """The chance of event on the days with given, or None."""
    # Your code here.
