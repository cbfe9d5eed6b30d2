"""You guard precision and recall, but F1 divides too. When a disease is never named correctly, both
are 0 and so is their sum. Its F1 should then be 0.0."""


def f1(precision, recall):
    return 2 * precision * recall / (precision + recall)
