"""You return the sum of the squared gaps. One step is left: take its square root."""


def distance(x, z):
    return sum((a - b) ** 2 for a, b in zip(x, z))
