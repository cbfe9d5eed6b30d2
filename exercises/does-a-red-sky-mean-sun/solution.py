def chance(days, event, given):
    """The chance of event on the days with given, or None."""
    matching = [day for day in days if given in day]
    if not matching:
        return None
    return sum(event in day for day in matching) / len(matching)
