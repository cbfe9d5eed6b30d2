"""You always treat the hedgehog as the positive class. The positive class is whichever animal is
passed in as `animal`."""

right_answer = precision_recall


def precision_recall(actual, predicted, animal):
    return right_answer(actual, predicted, "hedgehog")
