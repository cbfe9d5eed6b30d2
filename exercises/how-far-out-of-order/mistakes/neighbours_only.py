"""You count only the neighbours that are out of order at the start. Each swap makes new neighbours,
and a book may have to pass many others."""


def swaps_needed(books):
    return sum(books[i - 1] > books[i] for i in range(1, len(books)))
