def next_buses(departures, arrivals):
    """The time of each passenger's bus, or None if the last has gone."""
    # Your code here.
