"""You add up the sizes of the gaps, which is the walk across and then up. The straight line is
shorter. Add up the squares of the gaps, and take one square root at the very end."""


def distance(x, z):
    return sum(math.sqrt((a - b) ** 2) for a, b in zip(x, z))
