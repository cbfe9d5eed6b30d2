"""You count only the gaps that are larger than the real one. An equal gap is as extreme, and the
real deal itself has one, so the p-value can never be 0."""


def is_as_extreme(dealt, seen):
    return abs(dealt) > abs(seen)
