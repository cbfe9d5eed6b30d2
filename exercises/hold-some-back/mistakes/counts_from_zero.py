"""You hold back the very first example, and count on from there. Python's positions start at 0, so
the 3rd example is at position 2."""


def split(items, every):
    return [item for i, item in enumerate(items) if i % every], items[::every]
