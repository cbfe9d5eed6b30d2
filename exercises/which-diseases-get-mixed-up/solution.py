from collections import Counter


def all_labels(actual, predicted):
    """The labels in either list, sorted."""
    return sorted(set(actual) | set(predicted))


def confusion_matrix(counts, labels):
    """A row for each actual label, and a column for each predicted one."""
    return [[counts[truth, guess] for guess in labels] for truth in labels]


def worst_mistake(counts):
    """The commonest wrong pair, the first in sorted order on a tie, or None."""
    mistakes = sorted((truth, guess) for truth, guess in counts if truth != guess)
    return max(mistakes, key=counts.get, default=None)


def mix_ups(actual, predicted):
    """The sorted labels, the confusion matrix, and the commonest mistake."""
    counts = Counter(zip(actual, predicted))
    labels = all_labels(actual, predicted)
    return labels, confusion_matrix(counts, labels), worst_mistake(counts)
