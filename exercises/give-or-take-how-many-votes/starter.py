def poll_interval(yes, asked, confidence):
    """A confidence interval for the share who would say yes."""
    # Your code here.
