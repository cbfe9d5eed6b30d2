def strongest_clue(clues, prices):
    """The most strongly correlated clue, and its correlation."""
    # Your code here.
