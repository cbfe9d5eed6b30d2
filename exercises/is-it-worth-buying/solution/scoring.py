def accuracy(model, examples):
    """The share of the examples that the model gets right."""
    right = [model(x) == label for x, label in examples]
    return sum(right) / len(examples)
