def chance(days, event, given):
    """The share of the days with given that also have event, or None if there are none."""
    matching = [day for day in days if given in day]
    if not matching:
        return None
    return sum(event in day for day in matching) / len(matching)
