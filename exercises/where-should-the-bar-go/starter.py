def best_threshold(heights, labels):
    """The lowest height that is a most accurate threshold."""
    # Your code here.
