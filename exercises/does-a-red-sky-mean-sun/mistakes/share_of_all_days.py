"""You count the right days, but divide by the length of the whole diary. Only the days that
include `given` are in question."""


def chance(days, event, given):
    if not any(given in day for day in days):
        return None
    return sum(event in day and given in day for day in days) / len(days)
