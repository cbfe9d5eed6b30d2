"""You have the condition the wrong way round. Take a share of the days that include `given`, not
of those that include `event`."""

right_chance = chance


def chance(days, event, given):
    return right_chance(days, given, event)
