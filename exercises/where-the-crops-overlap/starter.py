def overlap(first, second):
    """The lowest and highest value within both ranges, or None if there is none."""
    # Your code here.
