"""You use the distance itself as the weight, so the farthest neighbour shouts loudest. The weight
is 1 / distance.
"""


def weight(distance):
    return distance if distance > 0 else math.inf
