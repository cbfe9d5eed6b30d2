"""You have precision and recall the wrong way round. Precision comes first, and is a share of what
the camera said. Recall is a share of what was really there."""

right_answer = precision_recall


def precision_recall(actual, predicted, animal):
    return right_answer(predicted, actual, animal)
