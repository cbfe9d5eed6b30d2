def tasting_trial(cups, skill, alpha):
    """The pass mark, and the chances of a type I and a type II error."""
    # Your code here.
