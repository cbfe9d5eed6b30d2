"""You have the right sizes, in the order that they were first sold. Put the smallest first."""

sorted_modes = modes


def modes(sizes):
    return sorted(sorted_modes(sizes), key=sizes.index)
