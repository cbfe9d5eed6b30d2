def best_threshold(heights, labels):
    """The lowest of the heights that make the most accurate threshold."""
    # Your code here.
