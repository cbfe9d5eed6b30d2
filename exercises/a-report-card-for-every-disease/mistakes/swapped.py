"""You have precision and recall the wrong way round. Precision is a share of the patients predicted
to have the disease, and recall is a share of those who really had it."""

right_marks = marks


def marks(actual, predicted, label):
    return right_marks(predicted, actual, label) | {"support": actual.count(label)}
