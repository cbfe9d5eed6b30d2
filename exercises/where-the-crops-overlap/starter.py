def overlap(first, second):
    """The lowest and highest value within both ranges, or None."""
    # Your code here.
