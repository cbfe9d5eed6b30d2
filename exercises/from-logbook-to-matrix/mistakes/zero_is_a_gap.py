"""You leave out entries that hold a 0. A flat walk has a climb of 0, and is as good as any other.
Test with `is None`."""


def usable(logbook, names):
    return [entry for entry in logbook if all(entry[name] for name in names)]
