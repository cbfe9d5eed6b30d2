"""You leave out the inspection in which all n mugs are cracked. `range(n)` stops at n − 1."""


def coverage(interval, n, p):
    return sum(chance_of_exactly(k, n, p) for k in range(n) if covers(interval(k, n), p))
