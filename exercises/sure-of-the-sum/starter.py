def effect_of(fits, change):
    """The mean and the spread of the differences that the fits predict."""
    # Your code here.
