"""When mistakes are equally common, you return the one that comes first in the data, as
`most_common` does. It should be the first in sorted order, whatever order the patients came in."""


def worst_mistake(counts):
    return next(((a, p) for (a, p), _ in counts.most_common() if a != p), None)
