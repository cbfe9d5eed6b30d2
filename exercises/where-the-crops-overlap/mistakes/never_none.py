"""When the ranges do not meet, you return a pair whose low is above its high. That is the gap
between the crops. Look for it, and return None."""


def overlap(first, second):
    return max(min(first), min(second)), min(max(first), max(second))
