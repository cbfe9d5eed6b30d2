def alarm_rate(tastings, looks, limit):
    """The share of tastings that reach the limit at some look."""
    # Your code here.
