"""You count each set of picks once, but the sets are not equally likely: three different houses can
come up in six orders, and one house three times in only one. Use `product`."""

from itertools import combinations_with_replacement


def every_sample(rents, n):
    return combinations_with_replacement(rents, n)
