"""With an odd count, your upper half includes the middle price. Both halves should be the same
size, so take the upper one from the end of the list."""


def halves(prices):
    ordered, half = sorted(prices), len(prices) // 2
    return ordered[:half], ordered[half:]
