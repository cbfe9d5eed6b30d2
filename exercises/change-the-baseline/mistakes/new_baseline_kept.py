"""The new baseline is still in your dictionary, with a gap of 0. A baseline has no column, so leave
it out."""

right_rebase = rebase


def rebase(intercept, gaps, old, new):
    intercept, gaps = right_rebase(intercept, gaps, old, new)
    return intercept, {**gaps, new: 0}
