"""You count only the deals in which the fed hens do at least as well. A gap in the other direction
is as extreme, so compare the gaps' sizes, with `abs`."""


def is_as_extreme(dealt, seen):
    return dealt >= seen
