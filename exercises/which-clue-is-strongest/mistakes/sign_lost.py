"""You pick the right clue, but lose its sign. Use the size to compare, and return r as it was."""

right_clue = strongest_clue


def strongest_clue(clues, prices):
    name, r = right_clue(clues, prices)
    return name, abs(r)
