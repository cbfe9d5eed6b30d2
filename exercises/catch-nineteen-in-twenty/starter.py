def pick_threshold(scores, is_ill):
    """The highest score with 95% recall, and its precision."""
    # Your code here.
