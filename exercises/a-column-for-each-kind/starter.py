def indicators(known, baseline, labels):
    """A row for each label, with a column for each kind but the baseline."""
    # Your code here.
