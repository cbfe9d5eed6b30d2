"""You count a swap for two equal books. They are in order whichever comes first, so a book need
pass only those that are strictly larger."""


def swaps_needed(books):
    return sum(earlier >= book for i, book in enumerate(books) for earlier in books[:i])
