"""When the fed hens do worse, your real gap is negative, and every deal beats it. Take `abs` of the
real gap too."""


def is_as_extreme(dealt, seen):
    return abs(dealt) >= seen
