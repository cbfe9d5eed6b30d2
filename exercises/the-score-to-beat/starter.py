def scores_to_beat(scores, k):
    """The k-th highest score so far after each game, or None before there are k."""
    # Your code here.
