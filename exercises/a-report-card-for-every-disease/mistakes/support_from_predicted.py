"""Your support counts how often a disease was predicted. It should count the patients who really
had it, which says how much evidence lies behind the recall."""

right_marks = marks


def marks(actual, predicted, label):
    return right_marks(actual, predicted, label) | {"support": predicted.count(label)}
