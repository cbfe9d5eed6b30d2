"""Your columns are in the order in which the kinds first appear. Sort them."""


def columns(known, baseline):
    return [kind for kind in dict.fromkeys(known) if kind != baseline]
