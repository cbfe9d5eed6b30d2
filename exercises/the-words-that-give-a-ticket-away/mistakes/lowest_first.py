"""You return the words with the lowest ratio, which point away from the topic. Sorting puts the
smallest first unless you tell it otherwise."""


def ratio(inside, outside):
    return (outside + 1) / (inside + 1)
