def majority(train):
    """A model that always gives the commonest label in train."""
    # Your code here.
