def share(part, whole):
    """The part divided by the whole, or 0.0 if there is no whole."""
    return part / whole if whole else 0.0


def f1(precision, recall):
    """The harmonic mean, which is high only if both are."""
    return share(2 * precision * recall, precision + recall)


def marks(actual, predicted, label):
    """The four marks, with this label as the positive class."""
    hits = list(zip(actual, predicted)).count((label, label))
    support = actual.count(label)
    precision = share(hits, predicted.count(label))
    recall = share(hits, support)
    return {
        "precision": precision,
        "recall": recall,
        "f1": f1(precision, recall),
        "support": support,
    }


def report_card(actual, predicted):
    """Each label's precision, recall, F1 and support."""
    labels = sorted(set(actual) | set(predicted))
    return {name: marks(actual, predicted, name) for name in labels}
