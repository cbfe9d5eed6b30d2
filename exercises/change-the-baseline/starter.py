def rebase(intercept, gaps, old, new):
    """The intercept and the gaps, with `new` as the baseline."""
    # Your code here.
