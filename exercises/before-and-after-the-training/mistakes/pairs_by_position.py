"""You pair the times by their places on the sheets, which are in different orders. Look each runner
up by name."""


def changes_in(before, after):
    return [second - first for first, second in zip(before.values(), after.values())]
