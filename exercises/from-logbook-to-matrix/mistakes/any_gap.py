"""You leave out an entry for a gap that the model never uses, which throws good data away. Look
only at the features and the outcome."""


def usable(logbook, names):
    return [entry for entry in logbook if None not in entry.values()]
