"""Your baseline takes its label from the test set. It is a model like any other, and may learn only
from the training set."""


def trial(train, test):
    return accuracy(copy_nearest(train), test), accuracy(majority(test), test)
