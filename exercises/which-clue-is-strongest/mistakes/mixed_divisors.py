"""Your r is a little too near 0: the covariance divides by n, but the standard deviations by
n − 1. Either will do, so long as all three use the same."""

right_clue = strongest_clue


def strongest_clue(clues, prices):
    name, r = right_clue(clues, prices)
    return name, r * (len(prices) - 1) / len(prices)
