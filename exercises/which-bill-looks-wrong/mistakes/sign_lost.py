"""You pick the right house, but lose the sign, which tells a leak from a stuck meter. Use the size
to compare, and return the residual as it was."""

right_bill = oddest_bill


def oddest_bill(X, y):
    index, residual = right_bill(X, y)
    return index, abs(residual)
