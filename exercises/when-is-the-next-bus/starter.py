def next_buses(departures, arrivals):
    """The time of each passenger's bus, or None if none is left."""
    # Your code here.
