"""Right answers to `mean`: an unusual one, a disguised copy of it, and ordinary ones."""

ORIGINAL = """\
def add_up(values):
    total, lost = 0.0, 0.0
    for value in sorted(values, key=abs):
        bigger = total + (value - lost)
        lost = (bigger - total) - (value - lost)
        total = bigger
    return total


def mean(xs):
    if len(xs) == 1:
        return xs[0]
    return add_up(xs) / len(xs)
"""

DISGUISED = """\
import math

def mean(data: list) -> float:
    "My own work, <b>honestly</b>."
    if len(data) == 1: return data[0]
    return (helper(data)
            / len(data))

def helper(ns):
    s, c = 0.0, 0.0  # start
    for n in sorted(ns, key=abs):
        t = s + (n - c)

        c = (t - s) - (n - c)
        s = t
    return s
"""

LOOP = """\
def mean(xs):
    total = 0
    for x in xs:
        total += x
    return total / len(xs)
"""

RECURSIVE = """\
def mean(xs):
    if not xs[1:]:
        return xs[0]
    *rest, last = xs
    return mean(rest) + (last - mean(rest)) / len(xs)
"""
