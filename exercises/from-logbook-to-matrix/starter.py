def design(logbook, features, outcome):
    """The design matrix and the outcomes, from the usable entries."""
    # Your code here.
