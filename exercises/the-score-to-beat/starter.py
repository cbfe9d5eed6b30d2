def scores_to_beat(scores, k):
    """The k-th highest score so far after each game, or None."""
    # Your code here.
