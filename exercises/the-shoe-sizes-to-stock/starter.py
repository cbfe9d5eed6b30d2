def modes(sizes):
    """All the commonest sizes, smallest first."""
    # Your code here.
