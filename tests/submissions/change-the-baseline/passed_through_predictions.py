def rebase(intercept, gaps, old, new):
    times = {boat: intercept + gaps.get(boat, 0) for boat in [*gaps, old]}
    return [times[new], {boat: times[boat] - times[new] for boat in times if boat != new}]
