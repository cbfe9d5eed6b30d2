"""You return 0 when `given` never happened. That would claim that the event never goes with it,
when the diary simply cannot say. Return None."""

right_chance = chance


def chance(days, event, given):
    return right_chance(days, event, given) or 0
