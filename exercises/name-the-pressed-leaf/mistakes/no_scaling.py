"""You measure distance in the features' own units. One of them is thousands of times larger than
the rest and says nothing about the tree, so it picks your neighbours at random. Standardise the
features first.
"""


def standardised(rows, X_train):
    return rows
