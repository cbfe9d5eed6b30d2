def strongest_clue(clues, prices):
    """The clue whose correlation with the prices is furthest from 0, and that correlation."""
    # Your code here.
