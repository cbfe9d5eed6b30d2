from collections import Counter


def all_labels(actual, predicted):
    """The labels in either list, sorted."""
    return sorted(set(actual) | set(predicted))


def confusion_matrix(counts, labels):
    """Rows for actual labels, and columns for predicted ones."""
    return [[counts[row, col] for col in labels] for row in labels]


def worst_mistake(counts):
    """The commonest wrong pair, first in sorted order, or None."""
    mistakes = sorted((a, p) for a, p in counts if a != p)
    return max(mistakes, key=counts.get, default=None)


def mix_ups(actual, predicted):
    """The labels, the confusion matrix and the worst mistake."""
    counts = Counter(zip(actual, predicted))
    labels = all_labels(actual, predicted)
    matrix = confusion_matrix(counts, labels)
    return labels, matrix, worst_mistake(counts)
