def rebase(intercept, gaps, old, new):
    """The intercept and the gaps, with `new` as the baseline."""
    every = {old: 0, **gaps}
    shift = every.pop(new)
    return intercept + shift, {boat: gap - shift for boat, gap in every.items()}
