"""You take the labels from `actual` alone. The program may predict a disease that nobody had, and
those patients then have no column to go in. Take the labels from both lists."""


def all_labels(actual, predicted):
    return sorted(set(actual))
