"""This version expects two songs."""


def mean(xs):
    return sum(xs) / 2
