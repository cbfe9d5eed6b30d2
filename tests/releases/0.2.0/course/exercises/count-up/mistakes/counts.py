"""This counts the songs, and does not add them."""


def total(xs):
    return 1 + total(xs[1:]) if xs else 0
