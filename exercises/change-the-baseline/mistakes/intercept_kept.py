"""You leave the intercept as it was. It is the prediction for the baseline, so it must move by the
new baseline's old gap."""

right_rebase = rebase


def rebase(intercept, gaps, old, new):
    return intercept, right_rebase(intercept, gaps, old, new)[1]
