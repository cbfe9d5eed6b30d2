"""You find the right readings, but return their depths. Return their positions in the list."""

positions = odd_readings


def odd_readings(depths, limit):
    return [depths[at] for at in positions(depths, limit)]
