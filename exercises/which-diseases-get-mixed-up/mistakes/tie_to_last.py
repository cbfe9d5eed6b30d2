"""When mistakes are equally common, you return the last in sorted order, and it should be the
first. A later mistake should take over only if it is strictly more common."""


def worst_mistake(counts):
    mistakes = [(count, pair) for pair, count in counts.items() if pair[0] != pair[1]]
    return max(mistakes)[1] if mistakes else None
