"""You keep an entry whose outcome is a gap. There is nothing to fit that row to, so leave it out
of both X and y."""

right_usable = usable


def usable(logbook, names):
    return right_usable(logbook, names[:-1])
