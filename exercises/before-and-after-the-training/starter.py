def paired_t(before, after):
    """The paired t statistic, and its degrees of freedom."""
    # Your code here.
