"""You add the gaps up before you square them, so a positive gap cancels a negative one. Square each
gap first, and then add."""


def distance(x, z):
    return math.sqrt(sum(a - b for a, b in zip(x, z)) ** 2)
