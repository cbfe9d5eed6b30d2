def pick_threshold(scores, is_ill):
    """The highest score that catches 95% of the ill, and the precision there."""
    # Your code here.
