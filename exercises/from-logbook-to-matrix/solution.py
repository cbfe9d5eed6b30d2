def usable(logbook, names):
    """The entries that have no gap under any of these names."""
    return [e for e in logbook if all(e[name] is not None for name in names)]


def design(logbook, features, outcome):
    """The design matrix and the outcomes, from the usable entries."""
    entries = usable(logbook, [*features, outcome])
    X = [[1, *(entry[name] for name in features)] for entry in entries]
    return X, [entry[outcome] for entry in entries]
