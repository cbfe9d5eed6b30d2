"""The old baseline is missing from your dictionary. It needs a coefficient now: its gap was 0, and
moves like the rest."""

right_rebase = rebase


def rebase(intercept, gaps, old, new):
    intercept, gaps = right_rebase(intercept, gaps, old, new)
    return intercept, {boat: gap for boat, gap in gaps.items() if boat != old}
