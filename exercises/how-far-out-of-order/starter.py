def swaps_needed(books):
    """The fewest swaps of neighbours that put the books in order."""
    # Your code here.
