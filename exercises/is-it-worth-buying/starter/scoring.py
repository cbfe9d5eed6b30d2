def accuracy(model, examples):
    """The share of the examples that the model gets right."""
    # Your code here.
