"""You have the right two numbers in the wrong order. The variance comes first."""

right_spread = spread


def spread(degrees):
    return right_spread(degrees)[::-1]
