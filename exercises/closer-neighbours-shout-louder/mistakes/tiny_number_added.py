"""You avoid dividing by 0 by adding a tiny number to the distance. That gives an exact match a
large weight, but rows that are near enough can still outweigh it. Treat a distance of 0 as a case
of its own.
"""


def weight(distance):
    return 1 / (distance + 1e-9)
