"""When labels are equally common, you choose the one that comes first in the list. Choose the one
that comes first in the alphabet."""


def majority_baseline(y_train, y_test):
    label = max(y_train, key=y_train.count)
    return label, y_test.count(label) / len(y_test)
