"""You give an unknown label a row of 0s, so the model would take it for the baseline. Raise
ValueError instead."""


def indicators(known, baseline, labels):
    return [[int(label == kind) for kind in columns(known, baseline)] for label in labels]
