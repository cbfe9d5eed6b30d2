def columns(known, baseline):
    """The kinds that get a column, in order."""
    return sorted(set(known) - {baseline})


def indicators(known, baseline, labels):
    """A row for each label, with a column for each kind but the baseline."""
    for label in labels:
        if label not in known:
            raise ValueError(f"the model has never seen {label}")
    kinds = columns(known, baseline)
    return [[int(label == kind) for kind in kinds] for label in labels]
