def swaps_needed(books):
    """The fewest swaps of neighbours that put the books in order."""
    swaps = 0
    passed = []
    for book in books:
        swaps += sum(earlier > book for earlier in passed)
        passed.append(book)
    return swaps
