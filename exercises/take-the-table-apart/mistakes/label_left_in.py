"""Your labels are right, but they are still in the rows of X as well. A model would simply read the
answer. Each row of X should be one item shorter than the row it came from."""


def without(row, position):
    return row
