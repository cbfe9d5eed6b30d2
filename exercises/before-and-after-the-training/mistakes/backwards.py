"""Your t has the wrong sign. A change is the time after, less the time before."""


def changes_in(before, after):
    return [before[name] - after[name] for name in before if name in after]
