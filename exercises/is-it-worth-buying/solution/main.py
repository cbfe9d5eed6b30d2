from baseline import majority
from neighbour import copy_nearest
from scoring import accuracy


def trial(train, test):
    """The accuracies of the machine and of the baseline."""
    machine, baseline = copy_nearest(train), majority(train)
    return accuracy(machine, test), accuracy(baseline, test)
