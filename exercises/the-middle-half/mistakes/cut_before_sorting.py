"""You cut the list in two as it came. The lower half must hold the lowest prices, so put them all
in order first."""


def halves(prices):
    half = len(prices) // 2
    return prices[:half], prices[-half:]
