def share(part, whole):
    """The part divided by the whole, or 0.0 if there is no whole."""
    return part / whole if whole else 0.0


def precision_recall(actual, predicted, animal):
    """The precision and the recall for this animal."""
    hits = list(zip(actual, predicted)).count((animal, animal))
    precision = share(hits, predicted.count(animal))
    recall = share(hits, actual.count(animal))
    return precision, recall
