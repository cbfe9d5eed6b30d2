"""This version rounds down."""


def mean(xs):
    return sum(xs) // len(xs)
