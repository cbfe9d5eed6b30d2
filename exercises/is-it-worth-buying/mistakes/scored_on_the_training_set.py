"""You score the models on the examples that they were trained on, where the machine only has to
look the answer up. Score both on `test`."""


def trial(train, test):
    return accuracy(copy_nearest(train), train), accuracy(majority(train), train)
