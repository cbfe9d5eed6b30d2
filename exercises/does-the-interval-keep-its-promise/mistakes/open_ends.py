"""You leave out an interval that ends exactly at p. Compare with `<=` at both ends."""


def covers(ends, p):
    return ends[0] < p < ends[1]
