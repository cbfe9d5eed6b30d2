from baseline import majority
from neighbour import copy_nearest
from scoring import accuracy


def trial(train, test):
    """The accuracies of the machine and of the baseline."""
    # Your code here.
