def share(part, whole):
    """The part divided by the whole, or 0.0 if there is no whole."""
    return part / whole if whole else 0.0


def precision_recall(actual, predicted, animal):
    """The precision and the recall, with this animal as the positive class."""
    hits = sum(truth == guess == animal for truth, guess in zip(actual, predicted))
    return share(hits, predicted.count(animal)), share(hits, actual.count(animal))
