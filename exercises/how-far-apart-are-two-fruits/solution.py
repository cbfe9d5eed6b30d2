import math


def distance(x, z):
    """The length of the straight line from x to z."""
    squares = [(a - b) ** 2 for a, b in zip(x, z)]
    return math.sqrt(sum(squares))
